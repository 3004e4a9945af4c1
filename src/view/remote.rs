//! What goes wrong with a real server, in words.

use super::escape;
use crate::host::remote::{Address, BadTarget, Danger, Fate, Loss, Trouble};
use crate::text::Lang;

/// Text from outside, fit to stand in a message.
fn quoted(text: &[u8]) -> String {
    escape::error_in_message(text, 300)
}

pub fn command(name: &[u8]) -> String {
    quoted(name).to_uppercase()
}

pub fn bad_target(fault: &BadTarget, lang: Lang) -> String {
    match fault {
        BadTarget::Url => lang.bad_url().into(),
        BadTarget::Unescaped => lang.unescaped_password().into(),
        BadTarget::Insecure => lang.insecure_url().into(),
        BadTarget::CertificatesWithoutTls => lang.certificates_without_tls().into(),
        BadTarget::Pem(path, cause) => lang.bad_pem(escape::path(path), quoted(cause.as_bytes())),
    }
}

pub fn trouble(trouble: &Trouble, lang: Lang) -> String {
    match trouble {
        Trouble::Refused => lang.trouble_refused().into(),
        Trouble::TimedOut => lang.trouble_timed_out().into(),
        Trouble::Closed => lang.trouble_closed().into(),
        Trouble::Garbled => lang.trouble_garbled().into(),
        Trouble::TooLarge => lang.trouble_too_large().into(),
        Trouble::Rejected(error) => lang.trouble_rejected(quoted(error).trim_end_matches('.')),
        Trouble::Tls(cause) => lang.trouble_tls(quoted(cause.as_bytes())),
        Trouble::Other(cause) => quoted(cause.as_bytes()),
    }
}

/// The first connection has failed.
pub fn unreachable(address: &Address, cause: &Trouble, is_encrypted: bool, lang: Lang) -> String {
    let story = lang.cannot_connect(address, trouble(cause, lang));
    let hint = match cause {
        Trouble::Refused => lang.hint_start_server(),
        Trouble::Tls(cause) if cause.contains("UnknownIssuer") => lang.hint_cacert(),
        Trouble::Tls(cause) if cause.contains("CertificateRequired") => lang.hint_cert(),
        Trouble::Closed | Trouble::Garbled | Trouble::TimedOut if is_encrypted => lang.hint_no_tls(),
        Trouble::Closed | Trouble::Garbled => lang.hint_tls(),
        _ => return story,
    };
    lang.coach_and(story, hint)
}

pub fn loss(loss: &Loss, lang: Lang) -> String {
    let (address, cause) = (&loss.address, trouble(&loss.trouble, lang));
    let story = match loss.fate {
        Fate::NoCommand => lang.lost_while_idle(address, cause),
        Fate::NotSent => lang.coach_and(lang.cannot_connect(address, cause), lang.command_not_sent()),
        Fate::Unknown => lang.lost_with_command(address, cause),
        Fate::ShutDown => lang.server_shut_down(address),
    };
    let more = [(loss.was_listening, lang.lost_listening()), (loss.had_transaction, lang.lost_transaction())];
    more.iter().filter(|(holds, _)| *holds).fold(story, |story, (_, more)| lang.coach_and(story, more))
}

pub fn danger(danger: Danger, name: &[u8], address: &Address, lang: Lang) -> String {
    let harm = match danger {
        Danger::ErasesKeys => lang.danger_erases_keys(),
        Danger::Evicts => lang.danger_evicts(),
        Danger::ErasesOthers => lang.danger_erases_others(),
        Danger::Stops => lang.danger_stops(),
        Danger::Rearranges => lang.danger_rearranges(),
    };
    lang.danger(address, command(name), harm)
}
