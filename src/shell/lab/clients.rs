//! Speaking as several clients.

use super::{LabCommand, shown};
use crate::limits::{CLIENT_NAME_CHARS, SHELL_CLIENTS};
use crate::shell::{Block, Outcome, Output, Shell, Stop};
use crate::view::table::table;

pub const COMMANDS: &[LabCommand] = &[LabCommand::new("client", "[NAME]", client)
    .about(
        "Type as another client, with its own database, transaction and subscriptions.",
        "切换到另一个客户端，它有自己的数据库、事务和订阅。",
    )
    .examples(&[":client B", ":client A", ":client"])
    .ignores_events()
    .suits_real_server()];

fn client(shell: &mut Shell, args: &[&[u8]], out: &mut dyn Output) -> Outcome {
    let lang = shell.lang();
    let [typed] = args else {
        out.push(list(shell));
        return Ok(());
    };
    let is_name = |name: &&str| {
        (1..=CLIENT_NAME_CHARS).contains(&name.chars().count())
            && name.chars().all(|c| c.is_alphanumeric() || "-_.:".contains(c))
    };
    let Some(name) = str::from_utf8(typed).ok().filter(is_name) else {
        return Err(Stop::Refused(lang.bad_client_name(shown(typed), CLIENT_NAME_CHARS)));
    };
    let is_new = !shell.backend.client_names().any(|known| known.eq_ignore_ascii_case(name));
    if is_new && shell.backend.client_names().len() >= SHELL_CLIENTS {
        return Err(Stop::Refused(lang.too_many_clients(SHELL_CLIENTS)));
    }
    shell.backend.switch_client(name);
    Ok(())
}

fn list(shell: &Shell) -> Block {
    let (backend, lang) = (&shell.backend, shell.lang());
    let rows = backend.client_names().enumerate().map(|(client, name)| {
        let standing = backend.standing_of(client);
        let mark = if client == backend.current_client() { "*" } else { " " };
        vec![
            format!("{mark} {name}"),
            standing.db.to_string(),
            standing.marks().collect::<Vec<_>>().join(" "),
        ]
    });
    Block::Drawing(table(&shell.canvas(), &[lang.column_client(), "db", lang.column_state()], rows))
}
