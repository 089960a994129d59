//! Chain state that a release stored, with matters open at many stages, must open whole and run to its end.

use crate::{chain::*, steps::*};
use assize_client::*;
use assize_runtime::{Court, Runtime, court, disputes};
use codec::{Compact, Decode, DecodeAll, Encode};
use frame_support::{
    __private::metadata::{RuntimeMetadata, v14::StorageEntryType},
    assert_ok,
    storage::storage_prefix,
};
use scale_info::{PortableRegistry, TypeDef, TypeDefPrimitive as Primitive};
use sp_runtime::Storage;
use std::{collections::BTreeMap, fs, io::Write, path::PathBuf};

/// Those of the investigator and three arbitrators, of which the respondent repays its share of fault.
const FEES: Balance = 8 * TOKEN;

type Entries = BTreeMap<Vec<u8>, Vec<u8>>;

fn folder() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../fixtures/chain")
}

fn entries() -> Entries {
    let keys = std::iter::successors(sp_io::storage::next_key(&[]), |key| sp_io::storage::next_key(key));
    keys.map(|key| (key.clone(), sp_io::storage::get(&key).unwrap().into())).collect()
}

#[test]
#[ignore = "run once for each release: see tests/fixtures/README.md"]
fn store_this_releases_state() {
    let mut stored = Entries::new();
    story(|| {
        let voting = contested();
        drawn(voting).into_iter().for_each(|arbitrator| commit(voting, arbitrator, ballot(40)));
        ruled(60);
        conflict(Severity::Low);
        receipt("dave");
        delivered(terms(PAYMENT));
        signed(PAYMENT);
        stored = between_blocks(entries);
    });
    let file = folder().join(format!("state-{}.scale", assize_runtime::VERSION.spec_version));
    fs::create_dir_all(folder()).unwrap();
    fs::File::create_new(file).unwrap().write_all(&stored.encode()).unwrap();
}

#[test]
fn the_state_of_every_release_opens_whole_and_its_cases_end() {
    assert!(folder().join("state-1.scale").exists());
    for file in fs::read_dir(folder()).unwrap() {
        let top = Entries::decode_all(&mut &fs::read(file.unwrap().path()).unwrap()[..]).unwrap();
        story_after(Storage { top, ..Storage::default() }, || {
            assert_eq!(unreadable(&between_blocks(entries)), Vec::<String>::new());
            // The votes were committed under that release.
            for seat in panel(1).seats.iter().filter(|it| matches!(it.state, court::SeatState::Committed(_)))
            {
                assert_ok!(Court::reveal(
                    by(dev::name(&seat.arbitrator).unwrap()),
                    merits(1),
                    ballot(40),
                    NONCE
                ));
            }
            pass(1);
            [1, 2].into_iter().for_each(all_waive);
            assert_eq!(
                [1, 2].map(|id| case(id).paid),
                [40, 60].map(|percent| percent_of(SHARE + FEES, percent))
            );
            while assize_runtime::Deadlines::next_due().is_some() {
                pass_to_deadline();
            }
            assert_eq!(disputes::Cases::<Runtime>::iter().count(), 0);
            let held = |name| wealth(name) - free(name);
            assert_eq!(["alice", "bob", "dave"].map(held), [assize_runtime::parameters::AGENT_DEPOSIT; 3]);
        });
    }
}

#[test]
fn a_record_of_another_shape_is_noticed() {
    story(|| {
        let (key, mut entries) =
            (disputes::Cases::<Runtime>::hashed_key_for(contested()), between_blocks(entries));
        entries.get_mut(&key).unwrap().push(0);
        assert_eq!(unreadable(&entries), ["Disputes.Cases"]);
    });
}

/// The items whose values are not exactly one value of today's type. FRAME would skip those in silence.
fn unreadable(entries: &Entries) -> Vec<String> {
    let RuntimeMetadata::V14(metadata) = Runtime::metadata().1 else { panic!("the default version is 14") };
    let mut items = BTreeMap::new();
    for storage in metadata.pallets.iter().filter_map(|pallet| pallet.storage.as_ref()) {
        for item in &storage.entries {
            let (StorageEntryType::Plain(value) | StorageEntryType::Map { value, .. }) = &item.ty;
            let prefix = storage_prefix(storage.prefix.as_bytes(), item.name.as_bytes());
            items.insert(prefix.to_vec(), (format!("{}.{}", storage.prefix, item.name), value.id));
        }
    }
    // The SDK's own keys start with a colon, or end in the one for a pallet's version.
    let version = sp_io::hashing::twox_128(frame_support::traits::STORAGE_VERSION_STORAGE_KEY_POSTFIX);
    let own = entries.iter().filter(|(key, _)| key.len() >= 32 && !key.ends_with(&version));
    let flaw = |(key, value): (&Vec<u8>, &Vec<u8>)| {
        let Some((name, id)) = items.get(&key[..32]) else {
            return Some(format!("no item has the prefix {:02x?}", &key[..32]));
        };
        let mut rest = &value[..];
        (skip(&metadata.types, *id, &mut rest).is_none() || !rest.is_empty()).then(|| name.clone())
    };
    own.filter_map(flaw).collect()
}

fn skip(types: &PortableRegistry, id: u32, bytes: &mut &[u8]) -> Option<()> {
    let all = |ids: Vec<u32>, bytes: &mut &[u8]| ids.into_iter().try_for_each(|id| skip(types, id, bytes));
    match &types.resolve(id)?.type_def {
        TypeDef::Composite(it) => all(it.fields.iter().map(|field| field.ty.id).collect(), bytes),
        TypeDef::Tuple(it) => all(it.fields.iter().map(|field| field.id).collect(), bytes),
        TypeDef::Variant(it) => {
            let index = u8::decode(bytes).ok()?;
            let variant = it.variants.iter().find(|variant| variant.index == index)?;
            all(variant.fields.iter().map(|field| field.ty.id).collect(), bytes)
        }
        TypeDef::Array(it) => (0..it.len).try_for_each(|_| skip(types, it.type_param.id, bytes)),
        TypeDef::Sequence(it) => {
            (0..Compact::<u32>::decode(bytes).ok()?.0).try_for_each(|_| skip(types, it.type_param.id, bytes))
        }
        TypeDef::Compact(_) => Compact::<u128>::decode(bytes).ok().map(drop),
        TypeDef::Primitive(Primitive::Str) => String::decode(bytes).ok().map(drop),
        TypeDef::Primitive(it) => {
            let size = match it {
                Primitive::Bool | Primitive::U8 | Primitive::I8 => 1,
                Primitive::U16 | Primitive::I16 => 2,
                Primitive::U32 | Primitive::I32 | Primitive::Char => 4,
                Primitive::U64 | Primitive::I64 => 8,
                Primitive::U128 | Primitive::I128 => 16,
                _ => 32,
            };
            bytes.split_off(..size).map(drop)
        }
        TypeDef::BitSequence(_) => None,
    }
}
