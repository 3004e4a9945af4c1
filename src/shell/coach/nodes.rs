//! An error that is about which node got the command.

use super::{Advice, Context};
use crate::engine::cluster::Redirect;

pub fn explain(context: Context, error: &str) -> Option<Advice> {
    let (lang, lab) = (context.lang, context.data);
    let go_to = |port: u16| vec![":node".into(), port.to_string()];
    if let Some(redirect) = Redirect::parse(error.as_bytes()).filter(|it| lab.ports().contains(&it.port)) {
        let note = if redirect.is_ask { lang.coach_ask() } else { lang.coach_moved() };
        return Some(Advice::new(note).with_fix(go_to(redirect.port)));
    }
    Some(match error.split(' ').next()? {
        "CROSSSLOT" => Advice::new(lang.coach_cross_slot()),
        "READONLY" => {
            let master = lab.engine().state().replication.master.as_ref();
            Advice { fix: master.map(|master| go_to(master.port)), ..Advice::new(lang.coach_read_only()) }
        }
        _ if error.ends_with("cluster support disabled") => {
            let member = lab.engines().find_map(|engine| engine.state().cluster.as_ref());
            let fix = member.map_or(vec![":cluster".into()], |cluster| go_to(cluster.myself));
            Advice::new(lang.coach_not_in_cluster()).with_fix(fix)
        }
        _ => return None,
    })
}
