//! The settings without effect whose values have a form of their own. Redis refuses a wrong one.

use std::net::IpAddr;

use super::kind::{Complaint, words};
use crate::base::{Bytes, number};

fn kept_if(is_valid: bool, text: &[u8], complaint: &str) -> Result<Bytes, Complaint> {
    if is_valid { Ok(text.into()) } else { Err(complaint.into()) }
}

pub fn hostname(text: &[u8]) -> Result<Bytes, Complaint> {
    if text.len() >= 256 {
        return Err("Hostnames must be less than 256 characters".into());
    }
    let is_valid = text.iter().all(|byte| byte.is_ascii_alphanumeric() || b"-.".contains(byte));
    kept_if(is_valid, text, "Hostnames may only contain alphanumeric characters, hyphens or dots")
}

pub fn ip_or_hostname(text: &[u8]) -> Result<Bytes, Complaint> {
    match String::from_utf8_lossy(text).parse::<IpAddr>() {
        Ok(_) => Ok(text.into()),
        Err(_) if text.len() < 46 => hostname(text),
        Err(_) => Err("Hostnames for cluster-announce-ip must be less than 46 characters".into()),
    }
}

pub fn node_name(text: &[u8]) -> Result<Bytes, Complaint> {
    let is_allowed = |byte: &u8| byte.is_ascii_alphanumeric() || !byte.is_ascii() || b"-./_`".contains(byte);
    kept_if(text.iter().all(is_allowed), text, "Announced human node name contained invalid character")
}

pub fn percentiles(text: &[u8]) -> Result<Bytes, Complaint> {
    let each = words(text).filter(|_| !text.is_empty()).map(|word| match number::parse_double(word) {
        Some(share @ 0.0..=100.0) => {
            Ok(format!("{share:.6}").trim_end_matches('0').trim_end_matches('.').to_owned())
        }
        Some(_) => Err("latency-tracking-info-percentiles parameters should sit between [0.0,100.0]"),
        None => Err("Invalid latency-tracking-info-percentiles parameters"),
    });
    Ok(each.collect::<Result<Vec<_>, _>>()?.join(" ").into())
}

pub fn oom_scores(text: &[u8]) -> Result<Bytes, Complaint> {
    if words(text).count() != 3 {
        return Err("wrong number of arguments".into());
    }
    let score = |word: &[u8]| match String::from_utf8_lossy(word).parse::<i64>() {
        _ if word.is_empty() => Ok("0".to_owned()),
        Ok(score @ -2000..=2000) => Ok(score.to_string()),
        _ => Err("Invalid oom-score-adj-values, elements must be between -2000 and 2000."),
    };
    Ok(words(text).map(score).collect::<Result<Vec<_>, _>>()?.join(" ").into())
}

/// Redis asks the system, so the answer depends on the machine. The lab takes whatever has the form
/// of a locale's name, such as `zh_CN.UTF-8`.
pub fn locale(text: &[u8]) -> Result<Bytes, Complaint> {
    let language = text.split(|byte| b"_.@".contains(byte)).next().unwrap_or_default();
    let is_language = matches!(language.len(), 2 | 3) && language.iter().all(u8::is_ascii_lowercase);
    let is_valid = text.is_empty() || is_language || matches!(language, b"C" | b"POSIX");
    kept_if(is_valid, text, "Invalid locale name")
}

/// Every `{variable}` must be known, and the title must not come out blank.
pub fn title_template(text: &[u8]) -> Result<Bytes, Complaint> {
    const COMPLAINT: &str = "template format is invalid or contains unknown variables";
    let template = String::from_utf8_lossy(text).replace("{{", "-");
    let mut parts = template.split('{');
    let is_filled = |part: &str| part.contains(|c| c != ' ');
    let mut has_text = parts.next().is_some_and(is_filled);
    for part in parts {
        has_text |= match part.split_once('}') {
            Some(("title" | "server-mode" | "unixsocket", after)) => is_filled(after),
            Some(("listen-addr" | "config-file" | "port" | "tls-port", _)) => true,
            _ => return Err(COMPLAINT.into()),
        };
    }
    kept_if(has_text, text, COMPLAINT)
}
