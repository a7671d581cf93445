//! The subcommands by what a reader came to do, each with an example. A test runs the examples in this order.

use std::fmt::Write;

use clap::Command;

type Group = (&'static str, &'static [(&'static str, &'static str)]);

#[rustfmt::skip]
const GROUPS: &[Group] = &[
    ("Check a stranger's key", &[
        ("validate", "validate --params toy-419 --encoding integer --key 158\n\
            validate --params csidh-512 --encoding integer --key 6 --certificate --json > proof.json"),
        ("verify", "verify proof.json"),
    ]),
    ("Exchange keys and sign", &[
        ("keygen", "keygen --params ctidh-512 --private alice.key > alice.pub\n\
            keygen --params ctidh-512 --private bob.key > bob.pub"),
        ("pubkey", "pubkey --params ctidh-512 --private alice.key"),
        ("derive", "derive --params ctidh-512 --private alice.key --peer bob.pub"),
        ("blind", "blind --params ctidh-512 --private alice.key --peer bob.pub"),
        ("sqisign", "sqisign keygen --private signer.key --public signer.pub\n\
            sqisign sign --private signer.key --signature report.sig report.txt\n\
            sqisign verify --public signer.pub --signature report.sig report.txt"),
    ]),
    ("Study a curve", &[
        ("describe", "describe --curve \"y^2 = x^3 + 7 mod 2^256 - 2^32 - 977\""),
        ("audit", "audit --curve Curve25519"),
        ("search", "search --p \"2^61 - 1\" --a=-3 --vary b"),
        ("count", "count --p 617 --a 347 --b 76"),
        ("check-order", "check-order --p 9739 --a 497 --b 1768 --order 9735"),
        ("group", "group --p 431 --a=-1 --b 0"),
        ("supersingular", "supersingular --p 103 --a=-1 --b 0"),
        ("endomorphisms", "endomorphisms --curve secp256k1"),
        ("convert", "convert --curve Ed25519 --to montgomery"),
    ]),
    ("Compute with points", &[
        ("add", "add --p 9739 --a 497 --b 1768 --point 493,5564 --point 1539,4742"),
        ("multiply", "multiply --curve secp256k1 --point G --scalar 12345"),
        ("order", "order --p 617 --a 347 --b 76 --point 467,425"),
        ("lift", "lift --curve secp256k1 --x 1"),
        ("log", "log --p 9739 --a 497 --b 1768 --base 2339,2213 --point 9467,2742"),
        ("torsion", "torsion --p 431 --extension 2 --a 1 --b 0 --order 16"),
        ("pairing", "pairing --kind weil --p 631 --a 30 --b 34 --order 5 --point 36,60 --point 121,387"),
        ("ladder", "ladder --p 419 --a 0 --x 5 --scalar 11 --trace"),
    ]),
    ("Compute isogenies", &[
        ("isogenous", "isogenous --p 617 --a 347 --b 76 --a 75 --b 260"),
        ("isomorphisms", "isomorphisms --p 101 --a 2 --b 3 --a 32 --b 91"),
        ("neighbors", "neighbors --p 617 --a 347 --b 76 --degree 3"),
        ("from-kernel", "from-kernel --p 617 --a 347 --b 76 --kernel-polynomial \"x + 20\""),
        ("find", "find --p 617 --a 347 --b 76 --a 75 --b 260"),
        ("volcano", "volcano --p 10993 --a 5054 --b 3283"),
        ("act", "act --params toy-419 --exponents 2,3,4"),
        ("cost", "cost --params crads-512 --strategy hybrid --runs 4"),
        ("deuring", "deuring --level 1 --norm 79 --generator 1,0,1,0"),
    ]),
    ("Run the service", &[
        ("serve", "serve --port 8080"),
        ("probe", "probe --port 8080"),
    ]),
    ("Look up and set up", &[
        ("params", "params"),
        ("curves", "curves --json"),
        ("info", "info"),
        ("completions", "completions bash > isoscope.bash"),
    ]),
];

/// Lists the subcommands in their groups, which clap cannot do, and ends the help of each with its example.
pub fn grouped(mut program: Command) -> Command {
    let styles = program.get_styles().clone();
    let (header, literal) = (styles.get_header(), styles.get_literal());
    let mut list = String::new();
    for &(title, members) in GROUPS {
        let _ = writeln!(list, "\n{header}{title}:{header:#}");
        for &(name, example) in members {
            program = program.mut_subcommand(name, |command| {
                let _ = writeln!(
                    list,
                    "  {literal}{name:<15}{literal:#}{}",
                    command.get_about().cloned().unwrap_or_default()
                );
                let notes =
                    command.get_after_help().map(|notes| format!("{}\n\n", notes.ansi())).unwrap_or_default();
                let example = example.replace('\n', "\n  isoscope ");
                command.after_help(format!("{notes}{header}Example:{header:#}\n  isoscope {example}"))
            });
        }
    }
    program.help_template(format!(
        "{{about-with-newline}}\n{{usage-heading}} {{usage}}\n{list}\n{header}Global options:{header:#}\n{{options}}{{after-help}}"
    ))
}

#[test]
fn every_subcommand_is_in_one_group() {
    use clap::CommandFactory;
    let program = super::Cli::command();
    let mut all: Vec<_> = program.get_subcommands().map(Command::get_name).collect();
    let mut listed: Vec<_> = GROUPS.iter().flat_map(|(_, members)| *members).map(|&(name, _)| name).collect();
    all.sort_unstable();
    listed.sort_unstable();
    assert_eq!(listed, all);
}
