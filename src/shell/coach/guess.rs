//! A line that may have been meant, and the changes that led to it.

#[derive(Clone, Debug)]
pub struct Guess {
    pub words: Vec<String>,
    pub cost: u32,
    /// A sentence for each change.
    pub reasons: Vec<String>,
    /// It counts only if it fits as it is.
    pub is_final: bool,
    /// The token that was last put in. The guess fails if that is then read as data.
    pub new_token: Option<&'static str>,
    /// How many words were out of place in the guess that this one came from.
    pub trouble_before: usize,
    /// The search has given up on it, and ends if it comes to it again.
    pub is_settled: bool,
}

impl Guess {
    pub fn new(words: Vec<String>, cost: u32, reason: String) -> Self {
        let reasons = if reason.is_empty() { Vec::new() } else { vec![reason] };
        Self {
            words,
            cost,
            reasons,
            is_final: false,
            new_token: None,
            trouble_before: usize::MAX,
            is_settled: false,
        }
    }

    pub fn then(&self, words: Vec<String>, cost: u32, reason: String) -> Self {
        let reasons = [&self.reasons[..], &[reason]].concat();
        Self { words, cost: self.cost + cost, reasons, ..*self }
    }
}
