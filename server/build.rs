//! Embeds the web app again whenever it is rebuilt.

fn main() {
    println!("cargo::rerun-if-changed=../web/dist");
}
