//! The values inside a ladder's steps, against the formulas in small integers.

use super::pictures::number;
use super::*;
use isoscope_algebra::testing::{SmallCurve, montgomery_coefficients};

fn explain(p: u64, a: u64, x: u64, k: u64) -> Value {
    let curve = json!({"model": "montgomery", "p": p, "a": a});
    ask::<LadderRequest>(&json!({"curve": curve, "x": x, "scalar": k, "explain": true}))
}

fn numbers<const N: usize>(list: &Value) -> [i64; N] {
    std::array::from_fn(|index| number(&list[index]) as i64)
}

#[test]
fn every_value_of_a_step_follows_from_the_registers_before_it() {
    for (p, coefficient) in [(3, 0), (29, 6), (43, 0), (419, 158)] {
        for (x, k) in (1..p.min(40)).flat_map(|x| [0, 1, 44, 420, 1234].map(|k| (x, k))) {
            let answer = explain(p, coefficient, x, k);
            let p = p as i64;
            let x = x as i64;
            let reduced = |values: &[i64]| values.iter().map(|value| value.rem_euclid(p)).collect::<Vec<_>>();
            let a24 = number(&answer["explanation"]["a24"]) as i64;
            assert_eq!(4 * a24 % p, (coefficient as i64 + 2) % p);
            let mut registers = [[1, 0], [x, 1]];
            for step in answer["steps"].as_array().unwrap() {
                let flow = &step["flow"];
                let bit = number(&step["bit"]) as usize;
                let [x2, z2] = registers[bit];
                let [x3, z3] = registers[1 - bit];
                let [a, b, c, d] = [x2 + z2, x2 - z2, x3 + z3, x3 - z3];
                let u = (d * a + c * b) % p;
                let v = (d * a - c * b) % p;
                let e = a * a - b * b;
                assert_eq!(numbers::<4>(&flow["pairs"]).to_vec(), reduced(&[a, b, c, d]));
                assert_eq!(numbers::<5>(&flow["xadd"]).to_vec(), reduced(&[d * a, c * b, u, v, v * v]));
                assert_eq!(
                    numbers::<5>(&flow["xdbl"]).to_vec(),
                    reduced(&[a * a, b * b, e, a24 * e, b * b + a24 * e])
                );
                registers = ["r0", "r1"].map(|name| ["x", "z"].map(|part| number(&step[name][part]) as i64));

                let lanes = [0, 1, 2, 3, 4, 5, 6].map(|row| numbers::<4>(&flow["lanes"][row]));
                let [a, b, d, c] = lanes[0];
                let [aa, bb, ad, bc] = lanes[2];
                let [s, e, u, v] = lanes[3];
                let rows = [
                    [a, b, a, b],
                    [a * a, b * b, a * d, b * c],
                    [aa + bb, aa - bb, ad + bc, ad - bc],
                    [s * s, e * e, u * u, v * v],
                    [2 * e, coefficient as i64, 1, x],
                    [2 * s * e, e * e * coefficient as i64, u * u, v * v * x],
                ];
                assert!(rows.iter().zip(&lanes[1..]).all(|(row, lanes)| reduced(row) == lanes), "{step}");
                let [x2, z2] = registers[bit];
                let [x3, z3] = registers[1 - bit];
                let last = lanes[6];
                assert_eq!(
                    reduced(&[(s * s - e * e) * z2, last[2] * z3]),
                    reduced(&[(last[0] + last[1]) * x2, last[3] * x3])
                );
            }
        }
    }
    assert!(explain(419, 158, 0, 5)["steps"][0]["flow"].is_null());
}

#[test]
fn a_scalar_may_name_p_and_is_not_reduced() {
    let curve = json!({"model": "montgomery", "p": 419, "a": 158});
    let answer = ask::<LadderRequest>(&json!({"curve": curve, "x": 24, "scalar": "p + 1", "explain": true}));
    assert_eq!(answer, explain(419, 158, 24, 420));
}

#[test]
fn the_plot_is_the_curve_or_twist_that_holds_the_point() {
    for (p, a) in [(3, 0), (17, 3), (23, 6)] {
        let cubic = |x: u64| ((x + a) * x + 1) * x % p;
        for x in 0..p {
            let b = (1..p).find(|b| (0..p).any(|y| b * y * y % p == cubic(x))).unwrap();
            let points = (0..p).flat_map(|x| (0..p).map(move |y| [x, y]));
            let points: Vec<_> = points.filter(|[x, y]| b * y * y % p == cubic(*x)).collect();
            let explanation = &explain(p, a, x, 1)["explanation"];
            assert_eq!(explanation["plot"], json!({"b": b, "points": points}));
            assert_eq!(explanation["on_twist"], b != 1);
        }
    }
    assert!(explain(4093, 5, 4092, 1)["explanation"]["plot"].is_object());
    assert!(explain(4099, 5, 1, 1)["explanation"]["plot"].is_null());
}

#[test]
fn doliskanis_equations_hold_on_supersingular_curves_and_seldom_on_others() {
    let mut misleading = 0;
    for a in montgomery_coefficients(419) {
        let identity = &explain(419, a, 5, 1)["explanation"]["doliskani"];
        let holds = ["fixed", "scaled"].iter().all(|name| identity[name][0] == identity[name][1]);
        assert!(holds || !SmallCurve::montgomery(419, a).is_supersingular());
        misleading += u32::from(holds && !SmallCurve::montgomery(419, a).is_supersingular());
    }
    assert!(misleading < 5);
}
