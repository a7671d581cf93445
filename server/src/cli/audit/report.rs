//! Audits for people. The verdict is the last line.

use std::io::{self, Write};

use isoscope_core::{
    AuditAnswer, AuditVerdict, CheckKind, CheckResult, Demonstration, DescribeAnswer, Integer,
};

use crate::cli::count::factored;
use crate::cli::curve::{write_equation, write_unread};
use crate::cli::output::{Output, printable};

/// Each check's name, and the heading of its column.
const COLUMNS: [(&str, &str); 16] = [
    ("name", "name"),
    ("parameters", "order"),
    ("generator", "gen"),
    ("public_key", "key"),
    ("claimed_subgroup", "sub"),
    ("rho", "rho"),
    ("anomalous", "anom"),
    ("transfer", "mov"),
    ("weil_descent", "weil"),
    ("embedding_degree", "embed"),
    ("cm_discriminant", "disc"),
    ("twist", "twist"),
    ("joint_rho", "joint"),
    ("ladder", "ladder"),
    ("completeness", "compl"),
    ("indistinguishability", "indist"),
];
const MAX_NAME_CHARS: usize = 32;
const SECTIONS: [(CheckKind, &str); 3] = [
    (CheckKind::Claim, "Claims: are the values given with the curve correct?"),
    (CheckKind::Attack, "Attacks: are logarithms hard?"),
    (CheckKind::Precaution, "Precautions: is the curve easy to implement safely?"),
];

/// A curve's name, and its audit or why it has none.
pub type Row = (String, Result<AuditAnswer, String>);

/// Only a failure is in capitals, and what is unknown does not look like a pass.
fn mark(result: CheckResult) -> &'static str {
    match result {
        CheckResult::Pass => "pass",
        CheckResult::Fail => "FAIL",
        _ => "?",
    }
}

pub fn write_report(curve: &DescribeAnswer, answer: &AuditAnswer, output: &mut Output) -> io::Result<()> {
    let mut heading = curve.clone();
    // A generator of the request can take the name away. The check of the name says why.
    heading.misfit = None;
    heading.name = heading.name.filter(|_| answer.name.is_some());
    write_equation("curve", &heading, output)?;
    write_unread(&answer.unread, output)?;
    write_invariants(answer, output)?;
    for (kind, title) in SECTIONS {
        let mut checks = answer.checks.iter().filter(|(_, check)| check.kind == kind).peekable();
        if checks.peek().is_some() {
            writeln!(output, "\n{title}")?;
        }
        for (name, check) in checks {
            let result = if check.result == CheckResult::Unknown { "unknown" } else { mark(check.result) };
            writeln!(output, "{result:8}{name:22}{}", check.detail)?;
        }
    }
    if let Some(shown) = &answer.demonstration {
        write_demonstration(shown, output)?;
    }
    writeln!(output)?;
    if !answer.finished && answer.checks.iter().any(|(_, check)| check.result == CheckResult::Unknown) {
        writeln!(output, "A larger --seconds may decide the checks that are unknown.")?;
    }
    writeln!(output, "{}", answer.summary)
}

fn write_demonstration(shown: &Demonstration, output: &mut Output) -> io::Result<()> {
    writeln!(output, "\nDemonstration: can a secret be recovered?")?;
    let lines = [
        ("base", shown.base.as_ref().map(ToString::to_string)),
        ("public key", shown.public_key.as_ref().map(ToString::to_string)),
        ("secret", shown.secret.as_ref().map(ToString::to_string)),
    ];
    for (title, text) in lines.into_iter().filter(|_| shown.recovered) {
        text.map_or(Ok(()), |text| writeln!(output, "{title:13}{}", output.formula(text)))?;
    }
    if let Some(method) = shown.method.filter(|_| shown.recovered) {
        writeln!(output, "method       {method}")?;
    }
    writeln!(output, "{}", shown.detail)
}

fn write_invariants(answer: &AuditAnswer, output: &mut Output) -> io::Result<()> {
    let with = |title: &str, value: &Option<Integer>| value.as_ref().map(|value| format!("{title}{value}"));
    let order = |order: &Option<Integer>, factors, rest: &Option<Integer>| {
        Some(factored(order.as_ref()?, factors, rest.as_ref()?))
    };
    let note = if answer.supersingular == Some(true) { " (the curve is supersingular)" } else { "" };
    let lines = [
        ("order", order(&answer.order, &answer.factors, &answer.unfactored)),
        (
            "subgroup",
            with("of order r = ", &answer.subgroup_order).filter(|_| answer.subgroup_order != answer.order),
        ),
        ("twist order", order(&answer.twist_order, &answer.twist_factors, &answer.twist_unfactored)),
        ("trace", with("", &answer.trace).map(|trace| trace + note)),
        (
            "embedding",
            with("degree ", &answer.embedding_degree)
                .or(with("degree at least ", &answer.embedding_degree_at_least)),
        ),
        (
            "CM",
            with("discriminant ", &answer.cm_discriminant)
                .or(with("discriminant at most ", &answer.cm_discriminant_at_most)),
        ),
        ("", with("conductor ", &answer.frobenius_conductor)),
    ];
    lines.into_iter().try_for_each(|(title, text)| {
        text.map_or(Ok(()), |text| writeln!(output, "{title:13}{}", output.formula(text)))
    })
}

/// `total` curves were given, of which `rows` were reached.
pub fn write_table(rows: &[Row], total: usize, output: &mut Output) -> io::Result<()> {
    let answers = || rows.iter().flat_map(|(_, row)| row);
    let result = |answer: &AuditAnswer, name| {
        answer.checks.iter().find(|check| check.0 == name).map(|(_, check)| check.result)
    };
    let is_used = |(name, _): &(&'static str, &str)| answers().any(|answer| result(answer, *name).is_some());
    let columns: Vec<_> = COLUMNS.into_iter().filter(is_used).collect();
    let width = rows.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0).min(MAX_NAME_CHARS);
    let line = |name: &str, verdict: &str, cells: Vec<&str>| {
        let cells: String = cells
            .iter()
            .zip(&columns)
            .map(|(cell, (_, heading))| format!("  {cell:0$}", heading.len().max(4)))
            .collect();
        format!("{name:width$.width$}  {verdict:9}{}", cells.trim_end())
    };
    writeln!(output, "{}", line("", "verdict", columns.iter().map(|(_, heading)| *heading).collect()))?;
    for (name, row) in rows {
        match row {
            Ok(answer) => {
                let cells = columns.iter().map(|(check, _)| result(answer, *check).map_or("-", mark));
                let verdict =
                    if answer.verdict == AuditVerdict::Weak { "WEAK" } else { answer.verdict.name() };
                writeln!(output, "{}", line(name, verdict, cells.collect()))?;
            }
            Err(cause) => writeln!(output, "{name:width$.width$}  not audited: {}", printable(cause))?,
        }
    }
    let count = |verdict| answers().filter(|answer| answer.verdict == verdict).count();
    let counts = AuditVerdict::ALL.iter().map(|&verdict| (count(verdict), verdict.name()));
    let counts = counts.chain([(total - answers().count(), "not audited")]).filter(|&(count, _)| count > 0);
    let counts: Vec<_> = counts.map(|(count, verdict)| format!("{count} {verdict}")).collect();
    writeln!(
        output,
        "\n? is unknown, and - is a check that does not apply.\n{total} curves: {}",
        counts.join(", ")
    )
}
