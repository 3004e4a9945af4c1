//! Every size past which input is refused. Each is set well above what a class brings.

const KIB: usize = 1024;
const MIB: usize = 1024 * KIB;

/// The longest key or string value, as in Redis (`proto-max-bulk-len`).
pub const VALUE_BYTES: usize = 512 * MIB;

/// The longest inline command or frame header on a connection, as in Redis.
pub const INLINE_REQUEST_BYTES: usize = 64 * KIB;

/// The most elements that a command may be asked to make up, as in `SRANDMEMBER key -count`.
pub const REPLY_ELEMENTS: usize = 10_000_000;

/// The most data that the lab holds, by its memory model. Past it, writes that add data are refused.
pub const DATA_BYTES: usize = 2048 * MIB;

/// The most events kept from one command or one move of the clock.
pub const TRACED_EVENTS: usize = 4096;

/// The replies that may wait for a connection to read them. Past it, its commands wait too, and a
/// message for it closes it.
pub const UNSENT_BYTES: usize = 64 * MIB;

/// The requests that a connection may send ahead while its commands wait. Past it, it is closed.
pub const WAITING_REQUEST_BYTES: usize = 128 * MIB;

/// The buffers of all connections together. Past it, the connection that holds most is closed.
pub const CONNECTION_BUFFER_BYTES: usize = 2048 * MIB;
