//! A PARI/GP script that rechecks an audit. Only numbers that we computed go into it, and none of a user's text.

use isoscope_algebra::field::Value;
use isoscope_factoring::{Factorization, TRIAL_BOUND};
use num_bigint::BigUint;

use crate::Audit;
use crate::invariants::{Group, Invariants};
use crate::subgroup::Subgroup;
use crate::weakness::Bounds;

fn list<'a>(values: impl IntoIterator<Item = &'a BigUint>) -> String {
    format!("[{}]", values.into_iter().map(BigUint::to_string).collect::<Vec<_>>().join(", "))
}

impl Audit {
    /// A PARI/GP script that rechecks the audit. It ends with the audit's `summary`, as a comment.
    pub fn script(&self, summary: &str) -> String {
        let curve = self.curve.equation();
        let field = &curve.field;
        let mut lines = vec![
            "\\\\ Run it with `gp -q`. Each line must say \"confirmed\".".into(),
            "default(debugmem, 0);".into(),
            "default(parisizemax, 2^31);".into(),
            "check(name, holds) = print(name, \": \", if(holds, \"confirmed\", \"WRONG\"));".into(),
            format!("q = {};", field.q()),
            match field.is_prime() {
                true => format!("E = ellinit({}, q);", self.elements(&curve.ainvs)),
                false => format!(
                    "w = ffgen(Mod(1, {}) * ({}), 'w);\nE = ellinit({}, w);",
                    field.p(),
                    field.print_polynomial("'w"),
                    self.elements(&curve.ainvs)
                ),
            },
        ];
        if let (Some(invariants), Some(used)) = (&self.invariants, &self.used) {
            lines.extend(invariants.rechecks(used));
            lines.extend(self.generator_recheck(invariants, used));
            lines.push("check(\"order\", ellcard(E) == q + 1 - t);".into());
        }
        lines.push(format!("\\\\ {summary}"));
        lines.join("\n") + "\n"
    }

    fn elements(&self, values: &[Value]) -> String {
        format!(
            "[{}]",
            values
                .iter()
                .map(|value| self.curve.field().tables().print_value_in(value, "w"))
                .collect::<Vec<_>>()
                .join(", ")
        )
    }

    fn generator_recheck(&self, invariants: &Invariants, used: &Subgroup) -> Option<String> {
        let point = self.claims.point()?.as_ref()?;
        let order = self.claims.subgroup_order.as_ref().or(used.prime())?;
        let verdict = if self.claims.has_order(order, Some(&invariants.group))? { "" } else { "!" };
        let has_order = format!("{verdict}(ellmul(E, G, n) == [0] && ellorder(E, G, n) == n)");
        Some(format!(
            "G = {}; n = {order};\ncheck(\"generator\", ellisoncurve(E, G) && {has_order});",
            self.elements(point)
        ))
    }
}

impl Invariants {
    /// The primes are handed to PARI, which proves them and so need not factor.
    fn rechecks(&self, used: &Subgroup) -> Vec<String> {
        let groups = [&self.group, &self.twist];
        let units = [used, self.twist_subgroup()].into_iter().filter_map(|subgroup| subgroup.units.as_ref());
        let numbers =
            groups.iter().map(|group| &group.factorization).chain(units).chain([&self.discriminant]);
        let primes = numbers.flat_map(Factorization::powers).map(|power| &power.prime);
        let mut lines = vec![
            format!("t = {};", self.trace),
            format!("found = {};", list(primes.filter(|&prime| *prime > TRIAL_BOUND.into()))),
            "check(\"primes\", #select(prime -> !isprime(prime), found) == 0);".into(),
            "addprimes(found);".into(),
        ];
        lines.extend(self.group.rechecks(used, "", "q + 1 - t"));
        lines.extend(self.twist.rechecks(self.twist_subgroup(), "twist_", "q + 1 + t"));
        if let (Some(size), Some(f)) =
            (self.cm_discriminant().as_ref().and_then(Bounds::exact), self.frobenius_conductor())
        {
            lines.push(format!("D = -{size}; f = {f};"));
            lines.push("check(\"cm_discriminant\", t^2 - 4*q == f^2*D && isfundamental(D));".into());
        }
        lines
    }
}

impl Group {
    fn rechecks(&self, subgroup: &Subgroup, prefix: &str, order: &str) -> Vec<String> {
        let factors = self.factorization.factors();
        let powers = factors.powers.iter().map(|power| format!("{}^{}", power.prime, power.exponent));
        let product: Vec<_> = powers.chain([factors.cofactor.to_string()]).collect();
        let mut lines = vec![format!("check(\"{prefix}factors\", {order} == {});", product.join(" * "))];
        if let Some(r) = subgroup.prime()
            && let Some(degree) = subgroup.embedding_degree.as_ref().and_then(Bounds::exact)
        {
            lines.push(format!("r = {r}; k = {degree};"));
            lines.push(format!(
                "check(\"{prefix}embedding_degree\", Mod(q, r)^k == 1 && znorder(Mod(q, r), k) == k);"
            ));
        }
        lines
    }
}
