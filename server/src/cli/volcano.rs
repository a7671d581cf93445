//! `volcano`: the component as text or DOT, or Sutherland's walks.

use std::io::{self, Write};

use isoscope_core::{
    Direction, Ending, Engine, Integer, Method, VolcanoAnswer, VolcanoRequest, WalkAnswer, WalkRequest,
};

use super::curve::{CurveArguments, raw};
use super::one_of;
use super::output::{Failure, Outcome, Output};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    curve: CurveArguments,
    /// The degree of the isogenies, a prime of at most 101
    #[arg(long, allow_hyphen_values = true, default_value = "2", conflicts_with = "walk")]
    degree: String,
    /// The most vertices to show, the nearest first
    #[arg(long, value_name = "N", default_value_t = 2000, conflicts_with = "walk")]
    max_vertices: u64,
    /// Print the graph for Graphviz
    #[arg(long, conflicts_with_all = ["walk", "json"])]
    dot: bool,
    /// In place of the volcano, show the walks over F_p^2 that decide whether the curve is supersingular
    #[arg(long)]
    walk: bool,
    /// The test for --walk: sutherland takes one walk and needs a Montgomery or Edwards curve; sutherland-general takes
    /// three, on any curve
    #[arg(long, default_value_t, requires = "walk")]
    #[arg(value_parser = one_of::<Method>(["auto", "sutherland", "sutherland-general"].into_iter()))]
    method: Method,
    /// With --walk, also show the whole supersingular graph, for p below 8192
    #[arg(long, requires = "walk")]
    graph: bool,
}

pub fn run(arguments: &Arguments, engine: &Engine, output: &mut Output) -> Result<Outcome, Failure> {
    let curve = arguments.curve.one()?;
    if arguments.walk {
        let fields = [("method", raw(&arguments.method)), ("graph", raw(&arguments.graph))];
        let answer = curve.ask::<WalkRequest>(engine, &fields)?;
        if output.json {
            output.json_line(&answer)?
        } else {
            curve.introduce(engine, output)?;
            write_walks(&answer, output)?
        }
        return Ok(answer.supersingular.into());
    }
    let answer = curve.ask::<VolcanoRequest>(
        engine,
        &[("degree", raw(&arguments.degree)), ("max_vertices", raw(&arguments.max_vertices))],
    )?;
    match (arguments.dot, output.json) {
        (true, _) => write_dot(&answer, &curve.describe(engine)?.equation, output)?,
        (_, true) => output.json_line(&answer)?,
        _ => {
            curve.introduce(engine, output)?;
            write_levels(&answer, output)?;
        }
    }
    Ok(Outcome::Yes)
}

fn summary(answer: &VolcanoAnswer) -> String {
    let VolcanoAnswer { depth, level, vertex_count, .. } = answer;
    let size = match answer.crater_size {
        Some(crater) => format!("vertices: {vertex_count}, with {crater} on the crater"),
        None => format!("truncated to the nearest {vertex_count} vertices"),
    };
    if answer.floorless {
        let size = if answer.truncated { "truncated to the nearest " } else { "" };
        return format!("the supersingular graph, which has no levels; {size}{vertex_count} vertices");
    }
    format!("depth {depth}; the curve is on level {level}; {size}")
}

fn indices_on(answer: &VolcanoAnswer, level: u32) -> impl Iterator<Item = usize> {
    (0..answer.vertices.len()).filter(move |&index| answer.vertices[index].level == level)
}

fn write_levels(answer: &VolcanoAnswer, output: &mut Output) -> io::Result<()> {
    writeln!(output, "{}", summary(answer))?;
    let mut neighbors = vec![Vec::new(); answer.vertices.len()];
    for edge in &answer.edges {
        let j = &answer.vertices[edge.to].j_invariant;
        neighbors[edge.from].push(if answer.floorless {
            j.to_string()
        } else {
            format!("{} {j}", edge.direction)
        });
    }
    for level in (0..=answer.depth).filter(|&level| indices_on(answer, level).next().is_some()) {
        writeln!(output, "{}", if answer.floorless { String::new() } else { format!("\nlevel {level}") })?;
        for index in indices_on(answer, level) {
            neighbors[index].extend(answer.vertices[index].truncated.then(|| "...".into()));
            let line =
                format!("  j = {}: {}", answer.vertices[index].j_invariant, neighbors[index].join(", "));
            writeln!(output, "{}", line.trim_end_matches([':', ' ']))?;
        }
    }
    Ok(())
}

fn write_dot(answer: &VolcanoAnswer, equation: &str, output: &mut Output) -> io::Result<()> {
    writeln!(output, "digraph volcano {{\n  label=\"{}\";\n  comment=\"{equation}\";", summary(answer))?;
    for level in 0..=answer.depth {
        writeln!(output, "  {{{}", if answer.floorless { "" } else { " rank=same;" })?;
        for index in indices_on(answer, level) {
            let (vertex, j) = (&answer.vertices[index], answer.vertices[index].j_invariant.to_string());
            let label = if j.len() > 12 { format!("{}...{}", &j[..5], &j[j.len() - 4..]) } else { j.clone() };
            let (style, rings) =
                (if vertex.truncated { "dashed" } else { "solid" }, 1 + u8::from(index == 0));
            writeln!(
                output,
                "    {index} [label=\"{label}\", tooltip=\"{j}\", style={style}, peripheries={rings}];"
            )?;
        }
        writeln!(output, "  }}")?;
    }
    for edge in &answer.edges {
        // Graphviz ranks a tail above its head, so an edge that goes up is written backwards.
        let (tail, head, arrow) = match edge.direction {
            Direction::Up => (edge.to, edge.from, "back"),
            _ => (edge.from, edge.to, "forward"),
        };
        writeln!(output, "  {tail} -> {head} [dir={arrow}, class={}];", edge.direction)?;
    }
    writeln!(output, "}}")
}

fn write_walks(answer: &WalkAnswer, output: &mut Output) -> io::Result<()> {
    let element =
        |[a, b]: &[Integer; 2]| if b.to_string() == "0" { a.to_string() } else { format!("{a} + {b}u") };
    writeln!(output, "from j = {}, with u^2 = {}", answer.j_invariant, answer.u_squared)?;
    if let Some(graph) = &answer.graph {
        writeln!(output, "\nthe {} supersingular j-invariants, and their neighbors", graph.len())?;
        for vertex in graph {
            let neighbors = vertex.neighbors.map(|index| element(&graph[index].j_invariant));
            writeln!(output, "  {}: {}", element(&vertex.j_invariant), neighbors.join(", "))?;
        }
    }
    for (walk, number) in answer.walks.iter().zip(1..) {
        writeln!(output, "\nwalk {number}")?;
        for (step, number) in walk.iter().zip(1..) {
            writeln!(output, "{number:5}  {}", element(&step.j_invariant))?;
        }
    }
    let reason = match (answer.ending, answer.deciding_walk) {
        (Ending::Floor, Some(walk)) => {
            format!("walk {} came to a dead end, which happens only on the floor of a volcano", walk + 1)
        }
        (Ending::Floor, None) => "the curve itself is a dead end, even over GF(p^2)".into(),
        (Ending::Bound, _) => format!("no volcano is {} steps deep", answer.bound),
        (Ending::PIs1Mod4, _) => "for p = 1 mod 4, every Montgomery curve is ordinary".into(),
        (Ending::FullTwoTorsion, _) => "p is 3 mod 8, and A^2 - 4 is a square".into(),
        (Ending::BaseCurve, _) => "A is 0, and p is 3 mod 4".into(),
        (ending, _) => ending.to_string(),
    };
    let verdict = if answer.supersingular { "supersingular" } else { "ordinary" };
    writeln!(output, "\n{verdict}, proven by {}: {reason}", answer.method)
}
