//! Narrowing the longest precedent. A case's benchmarks cover registering one.

use crate::setup::*;
use assize_runtime::jurisprudence;
use codec::Decode;
use sp_runtime::traits::TrailingZeroInput;

stand_in!(jurisprudence);

fn blank<T: Decode>() -> T {
    T::decode(&mut TrailingZeroInput::zeroes()).unwrap()
}

#[benchmarks]
mod benchmarks {
    use super::*;

    #[benchmark]
    fn narrow() {
        let author = client();
        let precedent = Precedent {
            parties: full(|_| blank()),
            tags: full(tag),
            finding: Some(HASH),
            author: Some(author.clone()),
            votes: full(|_| blank()),
            objections: full(|_| blank()),
            ..blank()
        };
        jurisprudence::Precedents::<Runtime>::insert(1, precedent);
        #[extrinsic_call]
        _(by(&author), 1, full(|number| tag(10 + number)));
        assert!(jurisprudence::Precedents::<Runtime>::get(1).unwrap().exceptions.is_full());
    }

    impl_benchmark_test_suite!(Pallet, world(), Runtime);
}
