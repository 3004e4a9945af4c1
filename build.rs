//! The lessons are built into the binary, and cargo cannot see that by itself.

fn main() {
    println!("cargo::rerun-if-changed=lessons");
}
