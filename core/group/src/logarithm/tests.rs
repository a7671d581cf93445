use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use isoscope_algebra::field::Backend;
use isoscope_algebra::random::Random;
use isoscope_algebra::testing::sampled;
use isoscope_algebra::threads::alone;

use super::*;
use crate::{Curve, Field, Settings};

fn integer(digits: &str) -> Integer {
    Integer(digits.parse().unwrap())
}

fn field_on(backend: Backend, p: &str) -> Field {
    Field::prime_with(integer(p), Settings { backend, ..Settings::default() }).unwrap()
}

/// From a line with p, a, b, x, y and the point's order, which PARI/GP gave.
fn base_on(backend: Backend, line: &str) -> (Point, Integer) {
    let [p, a, b, x, y, order] = line.split(' ').collect::<Vec<_>>()[..] else { panic!("{line}") };
    let curve = Curve::new(&field_on(backend, p), integer(a), integer(b)).unwrap();
    (curve.point(integer(x), integer(y)).unwrap(), integer(order))
}

fn options(order: &Integer, seed: u64) -> LogOptions {
    LogOptions { order: Some(order.clone()), seed: Some(seed), ..LogOptions::default() }
}

fn secret(bound: &Integer, seed: u64) -> Integer {
    Integer::natural(Random::seeded(seed).below(bound.0.magnitude()))
}

/// Cancels work at its so-manieth question.
struct Impatient(AtomicU64);

impl Observer for Impatient {
    fn is_cancelled(&self) -> bool {
        self.0.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(1)).is_err()
    }
}

const WORD: &str =
    "324484657651466869 301482445575961448 33251771004529716 72841199099494646 313645613567865839 48286141";
const WORD_J_0: &str =
    "2072683010922797473 0 1266836308704027757 970848117450357933 1614448677234916906 128100481";
const WORD_J_1728: &str =
    "395198356705163761 191198890187567342 0 174738672639273485 183394089313128224 80338901";
const BITS_90: &str = "445677451388436205277875433 275371740941423778930170458 55197660674081531341967413 15046259972844358636021789 369024487178429065411898100 18262381";
const BITS_140_J_1728: &str = "391527839047010015886043760142812030073737 98998668556045458596158928577174508578077 0 72296351945973596671026922210515208471602 92324085224187556407397203377801926340543 27418621";
const BITS_256_J_0: &str = "19482159567766393733942353777424383438945469780862099172295023506328107243349 0 16287273900304939478559141155166084836239012904805917190706488946719335225937 9342011341380676957880424597038313697368959057751731465482495645045318256240 15159028462777623456021249992234312829881228488501806158141794174242798944489 52180501";
const BITS_600: &str = "942457069554389894097680786833556331935262208035827241265927065669642384873178737169030363799456889078656976426273363089125722176374964755813653709068913208704905308504121499540529 931640893601073420325602797741968934529056987550781141519127509936304401046463830308652710477544464741351084891763371329778672485061204086838431089957947271712710331971486588927834 482615500298212171611142160722238489731101976762260087110822103341976972565416840450320769830510473278351368907948866198667513982439570791048010087104675359776556677169827719655023 402609578082687113551323457271041007718521043839060859620232396172405132604298928747092828977418937990904795589127068247242483850612982061066142390792582166358189466178363376581186 65324289650095123803451797603976917385258101656581842760926624961621596913358647172792420821161363691081322126676371409906487626807496886092964941462535618695069963821013547486098 7451669";
const SECP256K1: &str = "115792089237316195423570985008687907853269984665640564039457584007908834671663 0 7 55066263022277343669578718895168534326250603453777594175500187360389116729240 32670510020758816978083085130507043184471273380659243275938904335757337482424 115792089237316195423570985008687907852837564279074904382605163141518161494337";
/// The subgroup's order divides p − 1.
const TRANSFER: &str = "6666984123617133790031246435590969469 5055951987600099736991015452078224996 6652033509499196133372413357216249949 5138474243639018622492813790297717392 4299822644878108705552322689786640835 968902453";
const ANOMALOUS: &str = "27808423388433274606813213154505436273 27808423388433274606813213151114341489 27808423388433274606813135168368323697 8770656224170208203271593079089671525 25939206715114250962286349780345108225 27808423388433274606813213154505436273";
/// With j = 0, the same equation over the integers is the canonical lift.
const ANOMALOUS_CANONICAL: &str = "2700333412975065400590801271740266377 0 19 1701342518010436772439255711260602500 240054747523389282117116074261207498 2700333412975065400590801271740266377";
const SUPERSINGULAR: &str = "340282366920938463463374607431768229507 1 0 96058822280799685407784465347518471798 330002544118228377931722535775823204105 340282366920938463463374607431768229508";
/// The order is 3679283866012981 times a prime. That cofactor has the prime 63625063.
const MIXED: &str = "67311052330640316175940867229118458803153308275481003255957212549594015411877 0 14197306396042091434073865472817612461134655220932041368471097400997432900026 15281874404498000159451068483156983986538282654945985208911114537320834308900 15038344626877093381994891355809398873362512901126471339868078175108669795139 67311052330640316175940867229118458803658612738043213963278757001662525678909";

#[expect(clippy::mutable_key_type, reason = "a point's hash does not depend on what its curve has learnt")]
fn check_against_brute_force(curve: &Curve) {
    let field = curve.field();
    let abscissas =
        (0..u32::try_from(field.order().0).unwrap()).map(|code| field.element_of_code(&code.into()));
    let lifted = abscissas.flat_map(|x| curve.lift_x(x).unwrap());
    let points: Vec<_> = lifted.chain([curve.infinity()]).collect();
    for base in &points {
        let mut logs = HashMap::new();
        let mut multiple = curve.infinity();
        while !logs.contains_key(&multiple) {
            logs.insert(multiple.clone(), Integer::from(logs.len() as u64));
            multiple = multiple + base;
        }
        for point in &points {
            let found = point.search_log(base, &LogOptions::default(), &()).unwrap();
            let expected = (logs.get(point), Some(Integer::from(logs.len() as u64)), None);
            assert_eq!((found.log.as_ref(), found.modulus, found.stop), expected, "{point} to {base:?}");
        }
    }
}

#[test]
fn every_logarithm_on_every_curve_over_the_smallest_fields_is_that_of_brute_force() {
    for p in [2, 3] {
        let field = Field::prime(p).unwrap();
        let equations =
            (0..i32::pow(p, 5)).map(|code| [0, 1, 2, 3, 4].map(|place| code / i32::pow(p, place)));
        equations
            .flat_map(|ainvs| Curve::general(&field, ainvs))
            .for_each(|curve| check_against_brute_force(&curve));
    }
    let prime_fields = [5, 7, 11, 13].map(|p| Field::prime(p).unwrap());
    let quadratic = prime_fields[0].extension_of_degree(2).unwrap();
    for field in prime_fields.into_iter().chain([quadratic]) {
        let q = u32::try_from(field.order().0).unwrap();
        let element = |code: u32| field.element_of_code(&code.into());
        let pairs =
            sampled(if q > 13 { 23 } else { 1 }, 0..q * q).map(|code| [element(code / q), element(code % q)]);
        pairs.flat_map(|[a, b]| Curve::new(&field, a, b)).for_each(|curve| check_against_brute_force(&curve));
    }
}

#[test]
fn rho_takes_the_steps_of_the_theory_with_each_kind_of_automorphism() {
    for (line, symmetry) in [(WORD, 2.0), (WORD_J_0, 6.0), (WORD_J_1728, 4.0)] {
        let (base, order) = base_on(Backend::fastest(), line);
        let steps = (0..120).map(|seed| {
            let log = secret(&order, seed);
            let found = alone(|| (&base * &log).search_log(&base, &options(&order, seed), &())).unwrap();
            assert_eq!((found.log, found.method), (Some(log), Some(LogMethod::Rho)));
            found.steps as f64
        });
        let theory =
            (std::f64::consts::FRAC_PI_2 * order.to_string().parse::<f64>().unwrap() / symmetry).sqrt();
        let ratio = steps.sum::<f64>() / 120.0 / theory;
        assert!((0.85..1.25).contains(&ratio), "{ratio} of the theory's steps with classes of {symmetry}");
    }
}

#[test]
fn every_back_end_walks_in_groups_and_in_ranges_at_every_width() {
    for backend in Backend::testable() {
        for (seed, line) in (0..).zip([WORD, BITS_90, BITS_140_J_1728, BITS_256_J_0, BITS_600]) {
            let (base, order) = base_on(backend, line);
            let log = secret(&order, seed);
            assert_eq!(
                (&base * &log).search_log(&base, &options(&order, seed), &()).unwrap().log,
                Some(log),
                "{backend}"
            );
        }
        let (base, order) = base_on(backend, SECP256K1);
        let bound = Integer::from(1 << 24);
        for log in [0.into(), 1.into(), &bound / 2, &bound - 1, secret(&bound, 1)] {
            let options = LogOptions { bound: Some(bound.clone()), ..options(&order, 0) };
            let found = (&base * &log).search_log(&base, &options, &()).unwrap();
            assert_eq!((found.log, found.method), (Some(log), Some(LogMethod::Kangaroo)), "{backend}");
        }
    }
}

#[test]
fn walks_run_in_every_model_over_extensions_and_among_units() {
    let prime = Field::prime(8_589_934_583u64).unwrap();
    let cubic = Field::prime(2003).unwrap().extension_of_degree(3).unwrap();
    let quadratic = Field::prime(100_003).unwrap().extension_of_degree(2).unwrap();
    let mut walked = 0;
    for (field, seed) in
        [prime, quadratic, cubic].iter().flat_map(|field| (0..6).map(move |seed| (field, seed)))
    {
        let [a, b] = [0, 100].map(|offset| field.random_element(Some(seed + offset)).unwrap());
        let curves = [
            Curve::montgomery(field, &a, &b),
            Curve::edwards(field, &a, &b),
            Curve::general(field, [&a, &b, &a, &a, &b]),
        ];
        for curve in curves.map(Result::unwrap) {
            let base = curve.random_point(Some(seed)).unwrap();
            let log = secret(&base.order().unwrap(), seed);
            let found = (&base * &log).search_log(&base, &LogOptions::default(), &()).unwrap();
            assert_eq!(found.log, Some(log), "{base:?}");
            walked += u32::from(found.method == Some(LogMethod::Rho));
        }
    }
    assert!(walked > 15, "{walked}");

    // Each has a prime of about 30 bits in the order of its units.
    let wide = field_on(Backend::fastest(), TRANSFER.split(' ').next().unwrap());
    let subgroup = integer(TRANSFER.split(' ').next_back().unwrap());
    let unit = wide.element(5).pow((wide.order() - 1) / &subgroup).unwrap();
    let quintic = Field::prime(227).unwrap().extension_of_degree(5).unwrap();
    for base in [Field::prime(2_147_483_579).unwrap().element(2), quintic.generator() + 1, unit] {
        let multiple =
            if base.field().bits() > 64 { subgroup.clone() } else { base.multiplicative_order(&()).unwrap() };
        let log = secret(&multiple, 3);
        assert_eq!(base.pow(&log).unwrap().log(&base, Some(&multiple), &()).unwrap(), Some(log));
        let options = LogOptions { bound: Some((1 << 25).into()), ..options(&multiple, 0) };
        assert_eq!(
            base.pow(33_000_000).unwrap().search_log(&base, &options, &()).unwrap().log,
            Some(Integer::from(33_000_000) % &multiple)
        );
        assert_eq!(base.field().element(0).log(&base, Some(&multiple), &()).unwrap(), None);
    }
}

#[test]
fn an_anomalous_curve_falls_whether_or_not_its_lift_is_canonical() {
    for line in [ANOMALOUS, ANOMALOUS_CANONICAL] {
        let (base, p) = base_on(Backend::fastest(), line);
        for log in [1.into(), &p - 1, secret(&p, 0)] {
            let found = (&base * &log).search_log(&base, &LogOptions::default(), &()).unwrap();
            assert_eq!((found.log, found.method), (Some(log), Some(LogMethod::Smart)));
        }
    }
}

#[test]
fn a_point_outside_the_bases_group_is_proven_so_without_a_walk() {
    // The group over F_p² is the square of one of the order p + 1, which has a prime of 127 bits.
    let p = integer(SUPERSINGULAR.split(' ').next().unwrap());
    let curve = Curve::new(&Field::prime(&p).unwrap().extension_of_degree(2).unwrap(), 1, 0).unwrap();
    let [first, second] = curve.torsion_basis((&p + 1) / 4, Some(0), &()).unwrap();
    for point in [second.clone(), &first * 5 + &second, &first + curve.point(0, 0).unwrap()] {
        let found = point.search_log(&first, &LogOptions::default(), &()).unwrap();
        assert_eq!((found.log, found.stop, found.steps), (None, None, 0));
    }
    assert_eq!(
        (&first * 5).search_log(&first, &LogOptions::default(), &()).unwrap().stop,
        Some(LogStop::OutOfReach)
    );
}

#[test]
fn a_pairing_moves_a_logarithm_into_its_field() {
    let (base, order) = base_on(Backend::fastest(), TRANSFER);
    let log = secret(&order, 0);
    let found = (&base * &log).search_log(&base, &options(&order, 0), &()).unwrap();
    assert_eq!((found.log, found.method), (Some(log), Some(LogMethod::Transfer)));

    let forced = LogOptions { transfer: true, ..LogOptions::default() };
    let curve = Curve::new(&Field::prime(268_435_723).unwrap(), 1, 0).unwrap();
    for seed in 0..4 {
        let [base, other] = [seed, seed + 9].map(|seed| curve.random_point(Some(seed)).unwrap());
        let found = other.search_log(&base, &forced, &()).unwrap();
        assert_eq!((found.stop, found.log), (None, other.log(&base, None, &()).unwrap()));
    }
    let (base, _) = base_on(Backend::fastest(), WORD);
    assert_eq!(base.search_log(&base, &forced, &()).unwrap_err().code, ErrorCode::MethodNotApplicable);

    let (base, order) = base_on(Backend::fastest(), SUPERSINGULAR);
    let found = (&base * secret(&order, 0)).search_log(&base, &LogOptions::default(), &()).unwrap();
    assert_eq!(found.stop, Some(LogStop::OutOfReach));
    assert!(found.script.unwrap().contains(&format!("order = {};", &order / &found.known_modulus)));
}

#[test]
fn a_bound_is_combined_with_the_small_primes_and_a_false_one_proves_nothing() {
    let (base, order) = base_on(Backend::fastest(), MIXED);
    let bounded = |bits: u32| LogOptions {
        bound: Some(Integer::natural(BigUint::from(1u32) << bits)),
        ..options(&order, 0)
    };
    let log = secret(bounded(80).bound.as_ref().unwrap(), 0);
    let found = (&base * &log).search_log(&base, &bounded(80), &()).unwrap();
    assert_eq!((found.log.as_ref(), found.modulus), (Some(&log), Some(order.clone())));
    assert!(found.steps < 1 << 20, "{}", found.steps);

    for options in [bounded(60), bounded(76), options(&order, 0)] {
        let found = (&base * &log).search_log(&base, &options, &()).unwrap();
        let reason = if options.bound.is_some() { LogStop::BeyondBound } else { LogStop::OutOfReach };
        assert_eq!((found.stop, &log % &found.known_modulus), (Some(reason), found.residue));
        assert!(found.known_modulus.bits() >= 50 && found.estimated_seconds.unwrap() > 1e9);
    }

    let (base, order) = base_on(Backend::fastest(), WORD);
    let options = LogOptions { bound: Some(1000.into()), ..options(&order, 0) };
    assert_eq!((&base * (&order - 5)).search_log(&base, &options, &()).unwrap().log, Some(&order - 5));
}

#[test]
fn a_search_that_is_stopped_at_any_time_tells_only_the_truth() {
    let (base, order) = base_on(Backend::fastest(), MIXED);
    let log = secret(&order, 1);
    let point = &base * &log;
    for patience in (0..30).map(|step| step * step * 8) {
        let found =
            alone(|| point.search_log(&base, &options(&order, 0), &Impatient(patience.into()))).unwrap();
        assert!(found.stop.is_some() && found.log.is_none());
        assert_eq!(&log % &found.known_modulus, found.residue);
    }
}

/// Cancels a search once it has walked.
struct OneWindow(DistinguishedPoints);

impl Observer for OneWindow {
    fn is_cancelled(&self) -> bool {
        self.0.steps() > 0
    }
}

/// The file of a short run, unless that has found the logarithm.
fn stint(backend: Backend, line: &str, seed: u64) -> Option<Vec<u8>> {
    let ((base, order), watch) = (base_on(backend, line), OneWindow(DistinguishedPoints::default()));
    let options = LogOptions { saved: Some(watch.0.clone()), ..options(&order, seed) };
    let found = alone(|| (&base * secret(&order, 7)).search_log(&base, &options, &watch)).unwrap();
    found.stop.map(|_| watch.0.to_bytes())
}

/// Whether the walks of a file meet those of some short run, so that the two give the logarithm with no further step.
fn is_met_on(backend: Backend, line: &str, file: &[u8]) -> bool {
    (100..400).filter_map(|seed| stint(backend, line, seed)).any(|other| {
        let merged = DistinguishedPoints::default();
        [file, &other].iter().for_each(|bytes| merged.merge(bytes).unwrap());
        let (steps, found) = (merged.steps(), go_on(line, &merged, &()).unwrap());
        assert_eq!(found.log, Some(secret(&base_on(backend, line).1, 7)));
        found.steps == steps
    })
}

fn go_on(line: &str, saved: &DistinguishedPoints, observer: &dyn Observer) -> Result<Logarithm> {
    let (base, order) = base_on(Backend::fastest(), line);
    let options = LogOptions { saved: Some(saved.clone()), ..options(&order, 0) };
    alone(|| (&base * secret(&order, 7)).search_log(&base, &options, observer))
}

#[test]
fn runs_on_any_back_ends_meet_when_they_are_merged() {
    for line in [WORD, BITS_90, BITS_140_J_1728, BITS_256_J_0] {
        let file = (0..).find_map(|seed| stint(Backend::Portable, line, seed)).unwrap();
        Backend::testable().for_each(|backend| assert!(is_met_on(backend, line, &file), "{backend}: {line}"));
    }
}

#[test]
fn a_file_of_version_1_goes_on_and_a_damaged_one_is_refused() {
    let bytes = include_bytes!("version-1.points");
    assert!(is_met_on(Backend::fastest(), BITS_256_J_0, bytes));
    let saved = DistinguishedPoints::default();
    saved.merge(bytes).unwrap();
    let (count, steps) = (saved.count(), saved.steps());
    saved.merge(bytes).unwrap();
    assert_eq!((saved.count(), saved.steps()), (count, steps));
    assert_eq!(go_on(WORD, &saved, &()).unwrap_err().pointer, "/saved");

    for length in (0..bytes.len()).step_by(97) {
        assert!(DistinguishedPoints::default().merge(&bytes[..length]).is_err());
    }
    assert!(DistinguishedPoints::default().merge(&[&bytes[..], &[0]].concat()).is_err());
    let mut random = Random::seeded(0);
    for _ in 0..40 {
        let (mut changed, saved) = (bytes.to_vec(), DistinguishedPoints::default());
        for _ in 0..20 {
            changed[600 + random.word() as usize % (bytes.len() - 600)] = random.word() as u8;
        }
        if saved.merge(&changed).is_ok() {
            assert_eq!(
                go_on(BITS_256_J_0, &saved, &()).unwrap().log,
                Some(secret(&base_on(Backend::fastest(), BITS_256_J_0).1, 7))
            );
        }
    }
}
