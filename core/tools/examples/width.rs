//! Answers each line of JSON with the seconds that its work takes in the Rust library. `tests/bench/width/` writes the
//! lines, names the operations, and says what the variables are.

#![expect(non_snake_case, reason = "the variables are named as in the other languages")]

use std::hash::{BuildHasher, RandomState};
use std::hint::black_box;
use std::time::{Duration, Instant};

use isoscope_core::algebra::{Curve, Field, Integer, Polynomial, orders};
use isoscope_core::{ActRequest, CountMethod, Engine, Error, Key};
use serde_json::Value;

const ROUND: Duration = Duration::from_millis(2);

fn seconds<T>(mut work: impl FnMut() -> Result<T, Error>) -> Result<f64, Error> {
    let (started, mut count, mut runs) = (Instant::now(), 0, 1);
    while started.elapsed() < ROUND {
        (0..runs).try_for_each(|_| black_box(&mut work)().map(|result| _ = black_box(result)))?;
        count += runs;
        runs *= 2;
    }
    Ok(started.elapsed().as_secs_f64() / f64::from(count))
}

/// Times the expression that has this name.
macro_rules! by_name {
    ($asked:expr; $($name:literal => $work:expr,)*) => {
        match $asked {
            $($name => seconds(|| Ok($work)),)*
            other => panic!("no operation is named {other}"),
        }
    };
}

fn text(value: &Value) -> &str {
    value.as_str().expect("it is text")
}

fn on_values(case: &Value, name: &str) -> Result<f64, Error> {
    let integer = |value: &Value| text(value).parse::<Integer>();
    let field = |name: &str| {
        let base = Field::prime(integer(&case[name]["p"])?)?;
        case[name]["modulus"].as_str().map_or(Ok(base.clone()), |modulus| base.extension(modulus))
    };
    let list = |name: &str| case[name].as_array().expect("it is a list").iter();
    let (F, G, k) = (&field("F")?, &field("G")?, case["k"].as_u64().unwrap_or(1) as u32);
    let element = |field: &Field, value: &Value| field.parse(text(value)).expect("it is an element");
    let [x, y, a, b, e, f] = &["x", "y", "a", "b", "e", "f"].map(|name| element(F, &case[name]));
    let [c, d] = &["c", "d"].map(|name| element(G, &case[name]));
    let [m, n, N] = &[integer(&case["m"])?, integer(&case["n"])?, integer(&case["N"])?];
    let (E, T, S) = (&Curve::new(F, a, b)?, &Curve::new(F, e, f)?, &Curve::new(G, c, d)?);
    let point = |curve: &Curve, name: &str| {
        curve.point(element(curve.field(), &case[name][0]), element(curve.field(), &case[name][1]))
    };
    let [P, Q, K, L, R] = &[point(E, "P")?, point(E, "Q")?, point(T, "K")?, point(T, "L")?, point(S, "R")?];
    let (u, v) = &P.coordinates().expect("it is affine");
    let kernel: &Vec<_> = &list("kernel").map(|term| element(F, term)).collect();
    let primes = list("primes").map(integer).collect::<Result<Vec<_>, _>>()?;
    let (phi, psi) = (T.isogeny(K)?, T.isogeny_from_polynomial(kernel)?);
    let (one, hasher) = (F.element(1), RandomState::new());
    if name.starts_with("Point: order") {
        S.set_order(N, &())?;
        R.order()?;
    }
    let g = &Polynomial::new(F, [x, y, a, b, u, v, y])?;
    let quadratic = if k == 2 { G.clone() } else { G.extension_of_degree(2)? };
    let V = &Curve::new(&quadratic, quadratic.embed(c)?, quadratic.embed(d)?)?;
    let [A, B] = &V.torsion_basis(12, None, &())?;
    // Over F_p² the traces and their opposites are the two eigenspaces of Frobenius.
    let conjugate = V.frobenius(1)?.image(A)?;
    let (rational, twisted) = (A + &conjugate, A - &conjugate);
    let make =
        |p| Field::prime(p).and_then(|base| if k == 1 { Ok(base) } else { base.extension_of_degree(k) });
    by_name! { name;
        "Field: make" => primes.iter().map(make).collect::<Result<Vec<_>, _>>()?,
        "Field: sizes" => (F.characteristic(), F.degree(), F.order(), F.bits()),
        "Field: modulus and generator" => (F.modulus(), F.generator()),
        "Field: element of an integer" => F.element(m),
        "Field: element of a text" => F.parse(text(&case["x"]))?,
        "Element: sum" => x + y,
        "Element: difference" => x - y,
        "Element: product" => x * y,
        "Element: product with an integer" => x * 3,
        "Element: quotient" => y.inverse().map(|inverse| x * inverse),
        "Element: negative" => -x,
        "Element: power" => x.pow(n),
        "Element: square root" => x.sqrt(),
        "Element: comparison" => (x == y, x.is_zero()),
        "Element: hash" => hasher.hash_one(x),
        "Element: coefficients" => (x.coefficients(), one.to_integer(), x.field().embed(x)?),
        "Element: text" => x.to_string(),
        "Curve: make" => Curve::new(F, a, b)?,
        "Curve: make from five" => Curve::general(F, [x, y, u, a, b])?,
        "Curve: make from j" => Curve::with_j_invariant(F, y)?,
        "Curve: make a Montgomery curve" => Curve::montgomery(F, y, 1)?,
        "Curve: make an Edwards curve" => Curve::edwards(F, 1, y)?,
        "Curve: make, and its invariants" => {
            let C = Curve::new(F, a, b)?.weierstrass();
            (C.j_invariant(), C.discriminant(), C.ainvs(), C.model().clone(), C.known_order())
        },
        "Curve: text" => E.to_string(),
        "Curve: point" => (E.point(u, v)?, E.infinity()),
        "Curve: lift_x" => E.lift_x(u)?,
        "Curve: make an Edwards curve, and lift_y" => Curve::edwards(F, 1, y)?.lift_y(x)?,
        "Point: encode and decode" => E.decode(&P.encode(true)?)?,
        "Curve: has_order" => Curve::new(G, c, d)?.has_order(N, &())?,
        "Curve: set_order" => Curve::new(G, c, d)?.set_order(N, &())?,
        "Curve: order, supersingular" => Curve::new(G, c, d)?.count(CountMethod::Auto, &())?,
        "Curve: is_supersingular, no" => Curve::new(F, a, b)?.is_supersingular(&())?,
        "Curve: is_supersingular, yes" => Curve::new(G, c, d)?.is_supersingular(&())?,
        "Curve: is_isogenous" => Curve::new(F, a, b)?.is_isogenous(&Curve::new(F, b, a)?, &())?,
        "Curve: orders of two" => orders(&[Curve::new(F, a, b)?, Curve::new(F, b, a)?])?,
        "Point: sum" => P + Q,
        "Point: difference" => P - Q,
        "Point: negative" => -P,
        "Point: multiple" => P * n,
        "Point: comparison" => (P == Q, hasher.hash_one(P)),
        "Point: coordinates" => (P.coordinates(), P.is_infinity(), P.curve()),
        "Point: order, with the curve's known" => R.order()?,
        "Isogeny: from a point of order 5" => T.isogeny(K)?,
        "Isogeny: from a kernel polynomial" => T.isogeny_from_polynomial(kernel)?,
        "Isogeny: all of degree 2" => T.isogenies(2)?,
        "Isogeny: all of degree 5" => T.isogenies(5)?,
        "Isogeny: image" => phi.image(L)?,
        "Isogeny: image, from a kernel polynomial" => psi.images(std::slice::from_ref(L), &())?,
        "Isogeny: parts" => (phi.domain(), phi.codomain(), phi.degree()),
        "Isogeny: make, and its kernel polynomial" => T.isogeny(K)?.kernel_polynomial()?,
        "Isogeny: find one" => T.find_isogeny(phi.codomain(), &())?,
        "Integer: factor" => m.factor(&()).ok(),
        "Integer: is_prime" => primes[0].is_prime(),
        "Integer: next_prime and random_prime" => (m.next_prime(&())?, Integer::random_prime(m, &(m * 2 + 3), None, &())?),
        "Integer: kronecker and crt" => (m.kronecker(n), Integer::crt([(m.clone(), primes[0].clone()), (m.clone(), N.clone())])?),
        "Integer: class polynomial" => Integer::from(-23).class_polynomial()?,
        "Field: random element" => F.random_element(None)?,
        "Field: multiplicative generator" => F.multiplicative_generator(&())?,
        "Field: standard extension" => F.prime_field().standard_extension(3, "v", &())?,
        "Field: tower and embeddings" => {
            let (C, root) = F.extension_by(&Polynomial::new(F, [-y, F.element_of_coefficients([1])?])?, "v", &())?;
            (C.preimage(x)?, C.coordinates(x, &root)?, C.source().embeddings(C.target(), &())?, C.polynomial(g)?)
        },
        "Element: is_square" => y.is_square(),
        "Element: cube roots" => ((y * y * y).nth_root(3, &())?, x.nth_roots(3, &())?),
        "Element: conjugates" => (y.norm(), y.trace(), y.frobenius(1), y.minimal_polynomial()),
        "Element: order and logarithm" => (y.multiplicative_order(&())?, y.pow(n).map(|power| power.log(y, None, &()))),
        "Polynomial: arithmetic" => {
            let remainder = (&g.multiply(g)? + g).div_rem(g, &())?;
            (remainder, g.gcd(&g.derivative(), &())?, g.monic().evaluate(x)?, g.pow(3, None, &())?, g.coefficient(0))
        },
        "Polynomial: roots" => g.roots(&())?,
        "Polynomial: factors" => (g.factor(&())?, (g + &Polynomial::new(F, [1])?).is_irreducible(&())?),
        "Curve: random point" => E.random_point(None)?,
        "Curve: invariants and generators" => {
            let C = Curve::new(F, a, b)?;
            (C.invariants(&())?, C.generators(None, &())?)
        },
        "Curve: torsion basis" => V.torsion_basis(12, None, &())?,
        "Curve: division polynomial" => E.division_polynomial(7, &())?,
        "Curve: trace, and order over an extension" => (V.trace(&())?, V.order_over(5, &())?),
        "Curve: ring of endomorphisms" => Curve::with_j_invariant(F, -3375)?.endomorphism_ring(&()).ok(),
        "Curve: twists" => (E.twist(y)?, E.twists(&())?),
        "Curve: isomorphisms" => E.isomorphisms(E.change_variables([y, x, a, b])?.codomain())?[0].change_of_variables()?,
        "Curve: Montgomery form" => V.to_montgomery(&())?,
        "Curve: other models" => (V.to_short()?, V.to_edwards(&())?),
        "Point: Weil pairing" => A.weil_pairing(B, 12, &())?,
        "Point: Tate pairing" => A.tate_pairing(B, 12, &())?,
        "Point: ate pairing" => rational.ate_pairing(&twisted, 12, 0, &())?,
        "Point: search for a logarithm" => (P * n).search_log(P, &Default::default(), &())?,
        "Point: logarithms" => ((A * 7).log(A, None, &())?, (A - B).log_in_basis([A, B], None, &())?),
        "Point: division points" => (P * 2).division_points(2, &())?,
        "Isogeny: from two points" => V.isogeny_from_points(&[A * 6, B * 6], &())?,
        "Isogeny: make, and its dual" => T.isogeny(K)?.dual(&())?,
        "Isogeny: make, and its maps" => T.isogeny(K)?.rational_maps(&())?,
        "Isogeny: composition" => {
            let factor = T.multiplication(2)?.then(&phi.negated()?)?.scaling_factor()?;
            (factor, phi.ending_on(phi.codomain())?.equals(&phi, &())?, T.frobenius(k)?)
        },
    }
}

fn on_keys(engine: &Engine, keys: &Value, name: &str) -> Result<f64, Error> {
    let (params, peer) = (text(&keys["params"]), &Key::from(text(&keys["peer"])));
    let exchange = engine.exchange(params)?;
    let own = &exchange.generate()?;
    let stored = own.to_text();
    let exponents = keys["exponents"].as_array().into_iter().flatten().filter_map(Value::as_i64);
    let action = ActRequest::new(params, exponents);
    let scheme = text(&keys["scheme"]);
    let signer = isoscope_core::SigningKey::generate_for(scheme)?;
    by_name! { name;
        "SQIsign: a new pair of keys" => engine.generate_signing_keys(scheme, 1, &())?,
        "SQIsign: sign" => signer.sign(&isoscope_core::Message::new(b"a message"))?,
        "Exchange: a new pair of keys" => exchange.public_key(&exchange.generate()?)?,
        "Exchange: a stored key's public key" => exchange.public_key(&exchange.parse_private_key(&String::from_utf8_lossy(stored.as_bytes()))?)?,
        "Exchange: derive" => exchange.derive(own, peer)?,
        "Exchange: blind" => exchange.blind(own, peer)?,
        "Action of any exponents" => engine.run(&action)?,
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let engine = Engine::default();
    let mut inputs = Value::Null;
    for line in std::io::stdin().lines() {
        let order: Value = serde_json::from_str(&line?)?;
        let request = order["request"].to_string();
        let time = match (order["path"].as_str(), order["operation"].as_str()) {
            (Some(path), _) => seconds(|| engine.ask(path, request.as_bytes(), &()))?,
            (_, Some(name)) if inputs["keys"].is_null() => on_values(&inputs["values"], name)?,
            (_, Some(name)) => on_keys(&engine, &inputs["keys"], name)?,
            _ => {
                inputs = order;
                0.0
            }
        };
        println!("{time}");
    }
    Ok(())
}
