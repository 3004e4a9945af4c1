//! COMMAND DOCS, from which `redis-cli` takes its help and its hints.

use super::catalogue::top_level;
use crate::engine::command::Command;
use crate::engine::syntax::{Argument, Group, Placeholders, Syntax, Word};
use crate::engine::{Args, Call, Outcome, table};
use crate::resp::Reply;

/// The placeholders that stand for a key without saying so.
const KEY_NAMES: [&str; 4] = ["source", "destination", "src", "dst"];

pub fn docs(_: &mut Call, args: Args) -> Outcome {
    Ok(match args.rest() {
        [] => by_name(top_level()),
        names => by_name(names.iter().filter_map(|name| table::find(name))),
    })
}

fn by_name<'a>(commands: impl IntoIterator<Item = &'a Command>) -> Reply {
    Reply::fields(commands.into_iter().map(|command| (command.name, document(command))))
}

fn document(command: &Command) -> Reply {
    let texts = [
        ("summary", command.summary.en),
        ("since", command.since),
        ("group", command.group),
        ("complexity", command.complexity),
    ];
    let texts = texts.into_iter().filter(|(_, text)| !text.is_empty());
    let mut fields: Vec<_> = texts.map(|(name, text)| (name, Reply::bulk(text))).collect();
    if !command.replaced_by.is_empty() {
        fields.push(("doc_flags", Reply::Set(vec![Reply::status("deprecated")])));
        fields.push(("replaced_by", Reply::bulk(command.replaced_by)));
    }
    let syntax = Syntax::parse(command.syntax, Placeholders::Lower);
    if let Some(syntax) = syntax.filter(|syntax| !syntax.arguments().is_empty()) {
        let mut key_specs =
            (0..command.keys.len()).chain(command.keys.len().checked_sub(1).into_iter().cycle());
        fields.push(("arguments", describe(&sequence(syntax.arguments()), &mut key_specs)));
    }
    if !command.subcommands.is_empty() {
        fields.push(("subcommands", by_name(table::subcommands(command))));
    }
    Reply::fields(fields)
}

/// An argument as Redis models it. A token belongs to the argument that it introduces, and
/// `key [key ...]` is one argument that is `multiple`.
#[derive(Default)]
struct Node<'a> {
    shape: Shape<'a>,
    token: Option<&'a str>,
    optional: bool,
    multiple: bool,
    /// The token comes again with each repeat.
    multiple_token: bool,
}

#[derive(Default)]
enum Shape<'a> {
    #[default]
    PureToken,
    Value(&'a str),
    OneOf(Vec<Node<'a>>),
    Block(Vec<Node<'a>>),
}

fn sequence<'a>(mut arguments: &[Argument<'a>]) -> Vec<Node<'a>> {
    let mut nodes = Vec::new();
    while let Some((last, before)) = arguments.split_last() {
        arguments = before;
        let mut node = match last {
            Argument::Word(Word::Token(token)) => Node { token: Some(token), ..Node::default() },
            Argument::Word(Word::Placeholder(name)) => Node { shape: Shape::Value(name), ..Node::default() },
            Argument::Group(group) => match &group.choices[..] {
                [again] if group.repeats && group.optional && before.ends_with(again) => {
                    arguments = &before[..before.len() - again.len()];
                    Node { optional: false, ..bracket(group) }
                }
                _ => bracket(group),
            },
        };
        if let [rest @ .., Argument::Word(Word::Token(token))] = arguments
            && node.token.is_none()
            && !node.optional
        {
            (node.token, arguments) = (Some(*token), rest);
        }
        nodes.push(node);
    }
    nodes.reverse();
    nodes
}

fn bracket<'a>(group: &Group<'a>) -> Node<'a> {
    let as_one = |choice: &Vec<Argument<'a>>| match <[Node; 1]>::try_from(sequence(choice)) {
        Ok([only]) => only,
        Err(several) => Node { shape: Shape::Block(several), ..Node::default() },
    };
    let mut node = match &group.choices[..] {
        [only] => as_one(only),
        several => Node { shape: Shape::OneOf(several.iter().map(as_one).collect()), ..Node::default() },
    };
    node.optional |= group.optional;
    node.multiple |= group.repeats;
    node.multiple_token |= group.repeats && node.token.is_some();
    node
}

impl Node<'_> {
    fn name(&self) -> String {
        match &self.shape {
            Shape::Value(name) => (*name).to_owned(),
            Shape::PureToken => self.token.unwrap_or_default().to_lowercase(),
            Shape::OneOf(parts) | Shape::Block(parts) => {
                parts.iter().map(Self::name).collect::<Vec<_>>().join("-")
            }
        }
    }
}

/// `key_specs` gives the index of the key specification for each key in turn.
fn describe(nodes: &[Node], key_specs: &mut impl Iterator<Item = usize>) -> Reply {
    let mut described = Vec::new();
    for node in nodes {
        let names_key = |name: &str| name.contains("key") && name != "numkeys" || KEY_NAMES.contains(&name);
        let (kind, parts, key_spec) = match &node.shape {
            Shape::PureToken => ("pure-token", None, None),
            Shape::Value(name) if names_key(name) => ("key", None, key_specs.next()),
            Shape::Value(_) => ("string", None, None),
            Shape::OneOf(parts) => ("oneof", Some(parts), None),
            Shape::Block(parts) => ("block", Some(parts), None),
        };
        let kind = if kind == "key" && key_spec.is_none() { "string" } else { kind };
        let flags = [
            ("optional", node.optional),
            ("multiple", node.multiple),
            ("multiple_token", node.multiple_token),
        ];
        let flags: Vec<_> =
            flags.iter().filter(|(_, holds)| *holds).map(|(flag, _)| Reply::status(flag)).collect();
        let fields = [
            ("name", Some(Reply::bulk(node.name()))),
            ("type", Some(Reply::bulk(kind))),
            ("display_text", parts.is_none().then(|| Reply::bulk(node.name()))),
            ("key_spec_index", key_spec.map(Reply::count)),
            ("token", node.token.map(Reply::bulk)),
            ("flags", (!flags.is_empty()).then_some(Reply::Set(flags))),
            ("arguments", parts.map(|parts| describe(parts, key_specs))),
        ];
        described.push(Reply::fields(fields.into_iter().filter_map(|(name, value)| Some((name, value?)))));
    }
    Reply::Array(described)
}
