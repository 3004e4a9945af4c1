//! The commands of samples.txt, which make a value of every type and encoding.

use super::command::{Command, FIRST_CLIENT};

/// The commands before the first heading, and those under these headings.
pub fn commands(headings: &[&str]) -> Vec<Vec<Vec<u8>>> {
    let (mut commands, mut is_wanted) = (Vec::new(), true);
    for line in include_str!("samples.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
    {
        if let Some(heading) = line.strip_prefix('[') {
            is_wanted = headings.contains(&heading.trim_end_matches(']'));
        } else if let (true, Some((count, line))) = (is_wanted, line.split_once(" x ")) {
            commands.extend(
                (1..=count.parse().unwrap()).map(|n: usize| words(&line.replace('#', &n.to_string()))),
            );
        } else if is_wanted {
            commands.push(words(line));
        }
    }
    commands
}

fn words(line: &str) -> Vec<Vec<u8>> {
    let expand = |word: &[u8]| match word.strip_prefix(b"x^") {
        Some(count) => vec![b'x'; String::from_utf8_lossy(count).parse().unwrap()],
        None => word.to_vec(),
    };
    Command::parse(FIRST_CLIENT, line).unwrap().args.iter().map(|word| expand(word)).collect()
}
