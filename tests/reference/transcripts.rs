//! Records the transcripts from real Redis, or checks that they are still what it says.

use crate::Options;
use crate::support::server::Server;
use crate::support::transcript::Transcript;

pub fn check(options: &Options) -> Result<(), String> {
    for name in options.chosen(Transcript::names()?)? {
        let transcript = Transcript::load(&name)?;
        let playback = transcript.play(&Server::redis()?)?;
        if options.record {
            transcript.save(&playback)?;
            println!("Recorded {name}.");
        } else {
            playback.verdict()?;
            println!("{name} is what Redis says.");
        }
    }
    Ok(())
}
