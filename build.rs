//! The lessons are built into the binary, and cargo cannot see that by itself.

fn main() {
    println!("cargo::rerun-if-changed=lessons");
    // The limits on nesting in Lua count on the 8 MiB stack of Unix. Windows gives 1 MiB.
    if std::env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|toolchain| toolchain == "msvc") {
        println!("cargo::rustc-link-arg-bins=/STACK:8388608");
    }
}
