//! What Redis's allocator would hand out. The lab's memory figures are built from these sizes.

/// jemalloc rounds a request up: in steps of 8 up to 64 bytes, then in four steps to each doubling.
#[inline]
pub fn size_class(request: usize) -> usize {
    let step = if request <= 64 { 8 } else { request.next_power_of_two() / 8 };
    (request + step - 1) & !(step - 1)
}

/// What an sds, Redis's string, asks for: a header that grows with the length, the bytes, a NUL.
#[inline]
pub fn sds_request(len: usize) -> usize {
    let header = match len {
        1..32 => 1,
        0..253 => 3,
        253..65531 => 5,
        _ => 9,
    };
    header + len + 1
}

/// What an sds takes.
pub fn sds(len: usize) -> usize {
    size_class(sds_request(len))
}

/// What MEMORY USAGE counts for an sds. The smallest kind has no field for its capacity, so Redis
/// reports only the bytes that it uses.
#[inline]
pub fn sds_usage(len: usize) -> usize {
    if (1..32).contains(&len) { sds_request(len) } else { sds(len) }
}
