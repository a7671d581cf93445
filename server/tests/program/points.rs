//! Points and explicit isogenies, as people read them. The values are PARI's.

use super::run;

const SMALL: &str = "--p 9739 --a 497 --b 1768";
const SIDH: &str = "--p 431 --modulus i^2+1 --ainvs 0,329*i+423,0,1,0";

#[test]
fn points_are_added_multiplied_and_lifted() {
    run(&format!("add {SMALL} --point 493,5564 --point (1539,4742)"), "").says(0, "(3720, 3806)");
    run(&format!("multiply {SMALL} --point 2339,2213 --scalar -7863"), "").says(0, "(9467, 6997)");
    run(&format!("multiply {SMALL} --point 2339,2213 --scalar 9735"), "").says(0, "infinity");
    run(&format!("order {SIDH} --point 100*i+248,304*i+199"), "").says(0, "2^4");
    run(&format!("lift {SMALL} --x 2339"), "").says(0, "(2339, 2213)");
}

#[test]
fn a_kernel_gives_its_codomain_and_images() {
    let answer =
        run(&format!("from-kernel {SIDH} --kernel 271*i+79,153*i+430 --point 358*i+275,410*i+104"), "");
    answer.says(0, "(63*i + 11)*x + (52*i + 423)");
    answer.says(0, "(311*i + 218, 289*i + 47)");
}

#[test]
fn a_path_that_is_not_found_is_not_called_impossible() {
    let pair = "find --p 617 --a 347 --b 76 --a 75 --b 260";
    run(pair, "").says(0, "isomorphism");
    run(&format!("{pair} --degrees 2"), "")
        .says(1, "The curves are isogenous, but isogenies of these degrees do not connect them");
}

#[test]
fn a_mistake_is_named_by_its_flag() {
    run(&format!("order {SMALL} --point 1,1"), "").says(2, "--point");
    run("count --p 13 --modulus i^2+1 --a 1 --b 1", "").says(2, "--modulus");
    run(&format!("from-kernel {SMALL} --kernel-polynomial x+1"), "").says(2, "--kernel-polynomial");
}
