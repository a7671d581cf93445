//! Embeds the web app again whenever it is rebuilt, and says so if it is missing.

use std::path::Path;

fn main() {
    // Cargo adds this file to a package, which has no workspace around it.
    let is_packaged = Path::new("Cargo.toml.orig").exists();
    let folder = if is_packaged { "app" } else { "../web/dist" };
    println!("cargo::rerun-if-changed={folder}");
    println!("cargo::rustc-check-cfg=cfg(packaged)");
    if is_packaged {
        println!("cargo::rustc-cfg=packaged");
    }
    if !Path::new(folder).join("index.html").exists() {
        let goal = if is_packaged { "crates" } else { "build" };
        println!("cargo::warning=the program will have no web app; `make {goal}` includes it");
    }
}
