//! Keeps the module in memory when OpenSSL unloads it. Its tables last as long as the process, so
//! each new load would otherwise leak them and build them again.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "linux") {
        println!("cargo::rustc-link-arg-cdylib=-Wl,-z,nodelete");
    }
}
