//! Every check of an audit, from whatever is known so far.

use num_bigint::BigUint;
use num_traits::{One, Zero};

use crate::checks::{CheckKind, CheckResult, Checks, Finding};
use crate::invariants::Invariants;
use crate::subgroup::Subgroup;
use crate::weakness::Bounds;
use crate::{Audit, attacks, precautions};

impl Audit {
    pub fn is_supersingular(&self) -> Option<bool> {
        self.invariants.as_ref().map(Invariants::is_supersingular)
    }

    pub fn checks(&self) -> Checks {
        let invariants = self.invariants.as_ref();
        let group = invariants.map(|invariants| &invariants.group);
        let used_prime = self.used.as_ref().map(|used| &used.r);
        let curve = self.curve.equation();

        let [rho, anomalous, transfer] = [
            self.of_used(|used| attacks::rho(&used.r.bounds(), &curve.field))
                .unwrap_or_else(|| self.rho_by_hasse()),
            self.of_used(|used| attacks::anomalous(used, &curve.field)).unwrap_or_else(Finding::uncounted),
            self.of_used(|used| attacks::transfer(used, self.is_supersingular() == Some(true)))
                .unwrap_or_else(Finding::uncounted),
        ];
        let claimed_subgroup = self.may_have_larger_subgroup().then(|| {
            let pass =
                "The claimed subgroup may not be the largest, but it resists rho, Smart's attack and MOV.";
            let worst = Finding::worst([rho.clone(), anomalous.clone(), transfer.clone()]);
            worst.map_or(Finding::pass(pass), |worst| worst.within("In the claimed subgroup"))
        });
        let counted =
            |check: &dyn Fn(&Invariants) -> Finding| invariants.map_or_else(Finding::uncounted, check);
        let is_discriminant_square = curve.has_square_discriminant();
        let has_j_1728 = curve.short_coefficients()[1].is_zero();
        let [claim, attack, precaution] = [CheckKind::Claim, CheckKind::Attack, CheckKind::Precaution]
            .map(|kind| move |finding: Finding| finding.of_kind(kind));
        Checks {
            name: self.claims.name.clone().map(claim),
            parameters: self.claims.check_parameters(group).map(claim),
            generator: self.claims.check_generator(group, used_prime).map(claim),
            public_key: self.claims.check_public_keys(used_prime).map(claim),
            claimed_subgroup: claimed_subgroup.map(attack),
            rho: attack(rho),
            anomalous: attack(anomalous),
            transfer: attack(transfer),
            weil_descent: attacks::weil_descent(&curve.field).map(attack),
            embedding_degree: precaution(
                self.of_used(precautions::embedding_degree).unwrap_or_else(Finding::uncounted),
            ),
            cm_discriminant: precaution(counted(&Invariants::check_cm_discriminant)),
            twist: precaution(counted(&Invariants::check_twist)),
            joint_rho: precaution(
                invariants.zip(used_prime).map_or_else(Finding::uncounted, |(known, r)| known.joint_rho(r)),
            ),
            ladder: precaution(counted(&|known| known.ladder(is_discriminant_square))),
            completeness: precaution(counted(&|known| known.completeness(is_discriminant_square))),
            indistinguishability: precaution(counted(&|known| known.indistinguishability(has_j_1728))),
        }
    }

    /// A check of the subgroup in use. One that is only claimed can fail a check, since either it is weak or the
    /// claim is false, but it cannot pass one.
    fn of_used(&self, check: impl Fn(&Subgroup) -> Finding) -> Option<Finding> {
        let exists = self.invariants.is_some() || self.claims.has_witness();
        self.used.as_ref().map(check).filter(|finding| exists || finding.result == CheckResult::Fail)
    }

    /// Before a count, the subgroup has at most (√q + 1)² points over the cofactor.
    fn rho_by_hasse(&self) -> Finding {
        let most = (self.curve.equation().q().sqrt() + 2u32).pow(2)
            / self.claims.cofactor.clone().unwrap_or(BigUint::one());
        let finding = attacks::rho(
            &Bounds { least: BigUint::one(), most: most.max(BigUint::one()) },
            self.curve.field().tables(),
        );
        if finding.result == CheckResult::Fail { finding } else { Finding::uncounted() }
    }

    /// Whether a claim picks the subgroup, and that one is not known to be the largest of prime order.
    fn may_have_larger_subgroup(&self) -> bool {
        let is_claimed = self.claims.point().is_some() || !self.claims.divisors().is_empty();
        let prime = self.used.as_ref().and_then(Subgroup::prime).filter(|_| is_claimed);
        self.invariants
            .as_ref()
            .zip(prime)
            .is_some_and(|(known, r)| known.group.largest_prime().exact() != Some(r))
    }
}
