//! Makes and alters calls by their type information alone, so that a new call needs no code here.

use crate::{chain::now, steps::*};
use assize_client::*;
use assize_runtime::{Runtime, agreements, council, disputes, liabilities};
use codec::{Compact, Decode, DecodeAll, Encode};
use fastrand::Rng;
use scale_info::{
    Field, PortableRegistry, Registry, Type, TypeDef, TypeDefPrimitive, Variant, form::PortableForm,
    meta_type,
};
use sp_runtime::MultiAddress;
use std::{ops::Range, sync::LazyLock};

/// More than any bounded list in a call holds.
const LONGEST_LIST: usize = 300;
/// Root may rewrite storage and mint money through the SDK's pallets, which no invariant survives.
const SDK_CRATES: [&str; 3] = ["frame_system", "pallet_balances", "pallet_sudo"];
const TEXTS: [&str; 4] = ["did:web:example.com", "erc8004:1:42", "did:key:z6Mk", "rate_limit"];

/// The first type is the call's.
static TYPES: LazyLock<PortableRegistry> = LazyLock::new(|| {
    let mut registry = Registry::new();
    registry.register_type(&meta_type::<RuntimeCall>());
    registry.into()
});
const CALL: u32 = 0;

/// Every call of the runtime.
pub static KINDS: LazyLock<Vec<Kind>> = LazyLock::new(|| {
    let kinds_of = |pallet: &'static Variant<PortableForm>| {
        let calls = pallet.fields[0].ty.id;
        let is_for_root = !SDK_CRATES.contains(&resolve(calls).path.segments[0].as_str());
        variants(calls).iter().map(move |call| Kind { pallet, call, is_for_root })
    };
    variants(CALL).iter().flat_map(kinds_of).collect()
});

pub struct Kind {
    pallet: &'static Variant<PortableForm>,
    call: &'static Variant<PortableForm>,
    /// Whether root may send it, directly or inside another call.
    pub is_for_root: bool,
}

impl Kind {
    pub fn of(call: &RuntimeCall) -> &'static Self {
        let bytes = call.encode();
        KINDS.iter().find(|kind| bytes.starts_with(&[kind.pallet.index, kind.call.index])).unwrap()
    }

    /// Whether one of its arguments has the type of this name.
    pub fn takes(&self, alias: &str) -> bool {
        self.call.fields.iter().any(|field| field.type_name.as_deref() == Some(alias))
    }

    /// The calls of its pallet.
    pub fn siblings(&self) -> impl Iterator<Item = &'static Self> {
        KINDS.iter().filter(|kind| kind.pallet.index == self.pallet.index)
    }

    pub fn name(&self) -> String {
        format!("{}::{}", self.pallet.name, self.call.name)
    }
}

/// A value's type, and the type's name as its field spells it, which tells a `CaseId` from a `Moment`.
#[derive(Clone, Copy)]
struct Slot {
    ty: u32,
    alias: &'static str,
}

impl Slot {
    /// An unnamed or generic field goes by the name of what holds it.
    fn field(self, field: &'static Field<PortableForm>) -> Self {
        let alias = field.type_name.as_deref().filter(|name| name.len() > 1);
        Self { ty: field.ty.id, alias: alias.unwrap_or(self.alias) }
    }

    fn holding(self, ty: u32) -> Self {
        Self { ty, ..self }
    }
}

const WHOLE_CALL: Slot = Slot { ty: CALL, alias: "" };

pub struct Forge {
    pub rng: Rng,
    /// Accounts that have a part in the game.
    pub cast: Vec<AccountId>,
    /// The id to use, in place of any live one.
    pub focus: Option<u64>,
}

impl Forge {
    /// A call of this kind, with every argument made up.
    pub fn invent(&mut self, kind: &Kind) -> RuntimeCall {
        (0..1_000).find_map(|_| decode(&self.call(kind))).expect("some value of each argument decodes")
    }

    /// The call with one value in it, at any depth, made up anew.
    pub fn alter(&mut self, call: &RuntimeCall) -> Option<RuntimeCall> {
        let bytes = call.encode();
        // The last two are the call itself, in its pallet and in the runtime.
        let (place, slot) = self.rng.choice(parts(&bytes).into_iter().rev().skip(2))?;
        decode(&[&bytes[..place.start], &self.value(slot), &bytes[place.end..]].concat())
    }

    /// The call with one of its lists as long as can be. Type information omits the bound, so decoding finds it.
    pub fn stretch(&mut self, call: &RuntimeCall) -> Option<RuntimeCall> {
        let bytes = call.encode();
        let lists = parts(&bytes).into_iter().filter_map(|(place, slot)| match &resolve(slot.ty).type_def {
            TypeDef::Sequence(list) => Some((place, slot.holding(list.type_param.id))),
            _ => None,
        });
        let (place, item) = self.rng.choice(Vec::from_iter(lists))?;
        let items = Vec::from_iter((0..LONGEST_LIST).map(|_| self.value(item)));
        let with = |length: usize| {
            let list = [Compact(length as u32).encode(), items[..length].concat()].concat();
            decode(&[&bytes[..place.start], &list, &bytes[place.end..]].concat())
        };
        with(Vec::from_iter(1..=LONGEST_LIST).partition_point(|&length| with(length).is_some()))
    }

    pub fn pick<T>(&mut self, among: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>) -> T {
        self.rng.choice(among).unwrap()
    }

    pub fn account(&mut self) -> AccountId {
        match self.rng.u8(..20) {
            0 => [self.pick([0, 9, 255]); 32].into(),
            1 => self.pick(dev::cast()).1.account(),
            _ => self.rng.choice(&self.cast).unwrap().clone(),
        }
    }

    fn call(&mut self, kind: &Kind) -> Vec<u8> {
        [vec![kind.pallet.index, kind.call.index], self.fields(WHOLE_CALL, &kind.call.fields)].concat()
    }

    fn fields(&mut self, slot: Slot, fields: &'static [Field<PortableForm>]) -> Vec<u8> {
        fields.iter().flat_map(|field| self.value(slot.field(field))).collect()
    }

    fn value(&mut self, slot: Slot) -> Vec<u8> {
        let ty = resolve(slot.ty);
        match (ty.path.segments.last().map(String::as_str), &ty.type_def) {
            (Some("RuntimeCall"), _) => {
                let kind = self.pick(Vec::from_iter(KINDS.iter().filter(|kind| kind.is_for_root)));
                self.call(kind)
            }
            (Some("AccountId32"), _) => self.account().encode(),
            (Some("MultiAddress"), _) if self.rng.u8(..8) > 0 => {
                MultiAddress::<_, ()>::Id(self.account()).encode()
            }
            (Some("H256"), _) => self.hash().encode(),
            (_, TypeDef::Composite(it)) => self.fields(slot, &it.fields),
            // No bytes decode as an enum without variants.
            (_, TypeDef::Variant(it)) => self
                .rng
                .choice(&it.variants)
                .map_or(vec![], |variant| [vec![variant.index], self.fields(slot, &variant.fields)].concat()),
            (_, TypeDef::Sequence(it)) if is_byte(it.type_param.id) && self.rng.bool() => {
                self.pick(TEXTS).encode()
            }
            (_, TypeDef::Sequence(it)) => {
                let length = self.pick([0, 1, 1, 1, 2, 3]);
                [Compact(length).encode(), self.values(slot.holding(it.type_param.id), length)].concat()
            }
            (_, TypeDef::Array(it)) if is_byte(it.type_param.id) && self.rng.bool() => {
                vec![self.pick([0, b'a', 255]); it.len as usize]
            }
            (_, TypeDef::Array(it)) => self.values(slot.holding(it.type_param.id), it.len),
            (_, TypeDef::Tuple(it)) => {
                it.fields.iter().flat_map(|it| self.value(slot.holding(it.id))).collect()
            }
            (_, TypeDef::Primitive(TypeDefPrimitive::Bool)) => self.rng.bool().encode(),
            (_, TypeDef::Primitive(it)) => self.number(slot, width(it)).to_le_bytes()[..width(it)].into(),
            (_, TypeDef::Compact(it)) => {
                let mut bytes = self.value(slot.holding(it.type_param.id));
                if bytes.is_empty() {
                    return bytes;
                }
                bytes.resize(16, 0);
                Compact(u128::decode(&mut &bytes[..]).unwrap()).encode()
            }
            (_, TypeDef::BitSequence(_)) => unreachable!("no call takes bits"),
        }
    }

    fn values(&mut self, slot: Slot, count: u32) -> Vec<u8> {
        (0..count).flat_map(|_| self.value(slot)).collect()
    }

    fn hash(&mut self) -> Hash {
        let id = self.rng.u64(..=agreements::LastId::<Runtime>::get());
        let document = agreements::Agreements::<Runtime>::get(id).map_or(FINDING, |it| it.terms.document);
        let fresh = Hash::from_low_u64_le(self.rng.u64(..));
        let motion = council::Proposals::<Runtime>::get().last().copied().unwrap_or(FINDING);
        self.pick([
            FINDING,
            WORK,
            NONCE,
            document,
            motion,
            fresh,
            fresh,
            Hash::zero(),
            Hash::repeat_byte(255),
        ])
    }

    /// Mostly what such a field might hold, and otherwise an extreme.
    fn number(&mut self, slot: Slot, width: usize) -> u128 {
        let most = u128::MAX >> (128 - 8 * width);
        let last_id = [
            ("CaseId", disputes::LastId::<Runtime>::get as fn() -> u64),
            ("AgreementId", agreements::LastId::<Runtime>::get),
            ("DebtId", liabilities::LastId::<Runtime>::get),
            ("Id", || 2),
        ];
        if let Some((_, last)) = last_id.iter().find(|(name, _)| slot.alias.contains(name))
            && self.rng.u8(..16) > 0
        {
            return self.focus.unwrap_or_else(|| self.rng.u64(1..=last().max(1))).into();
        }
        let likely = match (self.rng.u8(..5), width) {
            (0 | 1, _) => self.pick([0, 1, most / 100, most / 2, most / 2 + 1, most - 1, most, most]),
            (_, 1) => self.pick([1, 2, 3, 5, 15, 50, 100, 101]),
            (_, 2) => self.pick([1, 600, 1_000, 7_500, 10_000, 10_001]),
            (_, 4) => self.pick([1, 2, 3, Rubric::WHOLE / 2, Rubric::WHOLE]).into(),
            (_, 8) => self.pick([1, MINUTE, HOUR, DAY, 30 * DAY, now() - DAY, now(), now() + DAY]).into(),
            _ => {
                self.pick([TOKEN / 100, TOKEN, 500 * TOKEN, SHARE, PAYMENT, 60_000 * TOKEN, 900_000 * TOKEN])
            }
        };
        likely.min(most)
    }
}

fn decode(bytes: &[u8]) -> Option<RuntimeCall> {
    RuntimeCall::decode_all(&mut &*bytes).ok()
}

fn resolve(ty: u32) -> &'static Type<PortableForm> {
    TYPES.resolve(ty).unwrap()
}

fn variants(ty: u32) -> &'static [Variant<PortableForm>] {
    let TypeDef::Variant(it) = &resolve(ty).type_def else { unreachable!("calls are enums") };
    &it.variants
}

fn is_byte(ty: u32) -> bool {
    resolve(ty).type_def == TypeDef::Primitive(TypeDefPrimitive::U8)
}

fn width(primitive: &TypeDefPrimitive) -> usize {
    use TypeDefPrimitive::*;
    match primitive {
        Bool | U8 | I8 => 1,
        U16 | I16 => 2,
        U32 | I32 => 4,
        U64 | I64 => 8,
        U128 | I128 => 16,
        Char | Str | U256 | I256 => unreachable!("no call takes {primitive:?}"),
    }
}

/// Where each value in an encoded call lies, inner ones before what holds them.
fn parts(call: &[u8]) -> Vec<(Range<usize>, Slot)> {
    let mut walk = Walk { length: call.len(), rest: call, parts: vec![] };
    walk.over(WHOLE_CALL);
    assert!(walk.rest.is_empty(), "the type information describes the whole encoding");
    walk.parts
}

struct Walk<'a> {
    length: usize,
    rest: &'a [u8],
    parts: Vec<(Range<usize>, Slot)>,
}

impl Walk<'_> {
    fn over(&mut self, slot: Slot) {
        let start = self.length - self.rest.len();
        match &resolve(slot.ty).type_def {
            TypeDef::Composite(it) => it.fields.iter().for_each(|field| self.over(slot.field(field))),
            TypeDef::Variant(it) => {
                let index = self.take::<u8>();
                let variant = it.variants.iter().find(|variant| variant.index == index).unwrap();
                variant.fields.iter().for_each(|field| self.over(slot.field(field)));
            }
            TypeDef::Sequence(it) => {
                let Compact(length) = self.take::<Compact<u32>>();
                self.over_each(slot.holding(it.type_param.id), length);
            }
            TypeDef::Array(it) => self.over_each(slot.holding(it.type_param.id), it.len),
            TypeDef::Tuple(it) => it.fields.iter().for_each(|it| self.over(slot.holding(it.id))),
            TypeDef::Primitive(it) => self.rest = &self.rest[width(it)..],
            TypeDef::Compact(it) if matches!(resolve(it.type_param.id).type_def, TypeDef::Tuple(_)) => {}
            TypeDef::Compact(_) => _ = self.take::<Compact<u128>>(),
            TypeDef::BitSequence(_) => unreachable!("no call takes bits"),
        }
        self.parts.push((start..self.length - self.rest.len(), slot));
    }

    /// The bytes of a hash or a signature would outnumber all other values, so they count as one.
    fn over_each(&mut self, item: Slot, count: u32) {
        if is_byte(item.ty) && count > 8 {
            self.rest = &self.rest[count as usize..];
        } else {
            (0..count).for_each(|_| self.over(item));
        }
    }

    fn take<T: Decode>(&mut self) -> T {
        T::decode(&mut self.rest).unwrap()
    }
}
