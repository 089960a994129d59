//! What holds in every store.

use super::{MATTER, OTHER, SECRET, people};
use crate::{
    Error, Identity, PublicKey, Vault, content_secret,
    item::{File, Item},
    removal,
    store::{Fill, Store},
};
use sha2::{Digest, Sha256};
use std::{
    io,
    path::PathBuf,
    sync::{Arc, Mutex, mpsc},
    thread,
    time::Duration,
};

macro_rules! suite {
    ($($check:ident,)*) => {
        /// Each check, to be given an empty vault.
        pub const CHECKS: &[(&str, fn(&Vault))] = &[$((stringify!($check), $check)),*];

        mod in_a_folder {$(
            #[test]
            fn $check() {
                let folder = tempfile::tempdir().unwrap();
                super::$check(&crate::Vault::open(folder.path().to_str().unwrap()).unwrap());
            }
        )*}
    };
}

suite! {
    only_readers_can_read_or_hand_on,
    many_grants_leave_out_only_what_is_not_held,
    items_of_any_size_come_back_whole,
    an_item_past_the_readers_limit_is_refused_unread,
    a_grant_copied_under_another_name_opens_nothing,
    nothing_is_stored_in_the_clear,
    storing_an_item_again_keeps_its_earlier_readers,
    a_swapped_or_cut_item_is_reported_as_damaged,
    what_was_handed_over_for_one_matter_is_not_passed_on_in_another,
    the_content_goes_with_the_last_key,
    a_key_past_the_first_thousand_is_found_and_keeps_the_content,
    a_removal_that_was_cut_short_is_finished_by_the_next,
    a_removal_at_any_point_of_a_put_loses_nothing,
    a_put_at_any_point_of_a_removal_loses_nothing,
    the_mark_of_a_dead_remover_is_cleared,
    an_item_of_a_later_release_is_refused_as_such_and_left_alone,
    a_check_passes_and_leaves_nothing,
}

fn overwrite(item: &Item, file: File, bytes: &[u8]) {
    item.fill(file, &|out| out.write_all(bytes)).unwrap();
}

fn copy(item: &Item, from: File, to: File) {
    overwrite(item, to, &item.read(from).unwrap().unwrap());
}

fn an_item_past_the_readers_limit_is_refused_unread(vault: &Vault) {
    let ([owner, ..], content) = (people(), vec![7; 200_000]);
    let address = vault.put(&content, MATTER, &[owner.public()]).unwrap();
    let get = |most| vault.get_at_most(most, &address, None, &owner);
    assert_eq!(get(200_000).unwrap(), content);
    assert!(matches!(get(199_999), Err(Error::TooLarge(_))));

    // Whatever is read is found to be damaged.
    overwrite(&vault.item(&address), File::Content, &content);
    assert!(matches!(get(200_000), Err(Error::Damaged(_))));
    assert!(matches!(get(100_000), Err(Error::TooLarge(_))));
    overwrite(&vault.item(&address), File::Grant(owner.public(), MATTER), &content);
    assert!(matches!(get(200_000), Err(Error::TooLarge(_))));
}

fn only_readers_can_read_or_hand_on(vault: &Vault) {
    let [owner, judge, stranger] = people();
    let address = vault.put(SECRET, MATTER, &[owner.public()]).unwrap();
    assert_eq!(address[..], Sha256::digest(SECRET)[..]);
    assert!(matches!(vault.get(&address, None, &judge), Err(Error::NotGranted(_))));
    assert!(matches!(vault.grant(&address, None, &stranger, &stranger.public()), Err(Error::NotGranted(_))));
    assert!(!vault.has_grant(&address, MATTER, &judge.public()).unwrap());
    vault.grant(&address, None, &owner, &judge.public()).unwrap();
    assert!(vault.has_grant(&address, MATTER, &judge.public()).unwrap());
    assert_eq!(vault.get(&address, None, &judge).unwrap(), SECRET);
    for scope in [None, Some(MATTER)] {
        assert!(matches!(vault.get(&[0; 32], scope, &owner), Err(Error::Missing(_))));
    }
}

fn many_grants_leave_out_only_what_is_not_held(vault: &Vault) {
    let [owner, judge, stranger] = people();
    let put = |number: u8| vault.put(&[number], MATTER, &[owner.public()]).unwrap();
    let (held, foreign) =
        (Vec::from_iter((0..20).map(put)), vault.put(SECRET, MATTER, &[stranger.public()]).unwrap());
    let not_held = [([0; 32], MATTER), (foreign, MATTER), (held[0], OTHER)];
    let asked = not_held.into_iter().chain(held.iter().map(|address| (*address, MATTER)));
    let grants = Vec::from_iter(asked.map(|(address, scope)| (address, scope, judge.public())));
    vault.grant_what_is_held(&grants, &owner).unwrap();
    for (number, address) in (0u8..).zip(&held) {
        assert_eq!(vault.get(address, Some(MATTER), &judge).unwrap(), [number]);
    }
    for (address, scope) in not_held {
        assert!(!vault.has_grant(&address, scope, &judge.public()).unwrap());
    }
}

fn an_item_of_a_later_release_is_refused_as_such_and_left_alone(vault: &Vault) {
    let ([owner, ..], address) = (people(), crate::address(SECRET));
    let key = format!("v12/{}/content", const_hex::encode(address));
    vault.store.write(&key, &|out| out.write_all(b"later")).unwrap();
    let refusal = vault.get(&address, None, &owner).unwrap_err().to_string();
    assert!(refusal.contains("from a later release of Assize: its format is version 12"), "{refusal}");
    assert!(matches!(vault.get(&[0; 32], None, &owner), Err(Error::Missing(_))));
    vault.put(SECRET, MATTER, &[owner.public()]).unwrap();
    assert!(vault.remove(&address, MATTER).unwrap());
    assert_eq!(vault.store.read(&key, u64::MAX).unwrap().unwrap(), b"later");
}

fn a_check_passes_and_leaves_nothing(vault: &Vault) {
    vault.check().unwrap();
    assert_eq!(vault.store.list(crate::probe::FOLDER, "").unwrap(), [""; 0]);
}

fn items_of_any_size_come_back_whole(vault: &Vault) {
    let [owner, ..] = people();
    for content in [Vec::new(), SECRET.repeat(50_000)] {
        let address = vault.put(&content, MATTER, &[owner.public()]).unwrap();
        assert!(vault.get(&address, None, &owner).unwrap() == content);
    }
}

fn a_grant_copied_under_another_name_opens_nothing(vault: &Vault) {
    let [owner, _, stranger] = people();
    let address = vault.put(SECRET, MATTER, &[owner.public()]).unwrap();
    copy(&vault.item(&address), File::Grant(owner.public(), MATTER), File::Grant(stranger.public(), MATTER));
    assert!(matches!(vault.get(&address, None, &stranger), Err(Error::Damaged(_))));
}

fn nothing_is_stored_in_the_clear(vault: &Vault) {
    let [owner, ..] = people();
    let item = vault.item(&vault.put(SECRET, MATTER, &[owner.public()]).unwrap());
    let mut names = vault.store.list(&format!("v1/{}", const_hex::encode(item.address)), "").unwrap();
    names.sort_by_key(String::len);
    let grant = format!("{}-{}.age", const_hex::encode(owner.public().0), "01".repeat(16));
    assert_eq!(names, ["content.age", &grant]);
    let key = content_secret(&item, None, &owner).unwrap().0;
    for file in item.files().unwrap() {
        let bytes = item.read(file).unwrap().unwrap();
        assert!(bytes.starts_with(b"age-encryption.org/v1\n"));
        assert!(!bytes.windows(9).any(|window| window == b"swordfish" || window == &key[..9]));
    }
}

fn storing_an_item_again_keeps_its_earlier_readers(vault: &Vault) {
    let [first, second, _] = people();
    let address = vault.put(SECRET, MATTER, &[first.public()]).unwrap();
    vault.put(SECRET, MATTER, &[second.public()]).unwrap();
    assert_eq!(vault.get(&address, None, &first).unwrap(), vault.get(&address, None, &second).unwrap());
}

fn a_swapped_or_cut_item_is_reported_as_damaged(vault: &Vault) {
    let [owner, ..] = people();
    let address = vault.put(SECRET, MATTER, &[owner.public()]).unwrap();
    let item = vault.item(&address);
    let whole = item.read(File::Content).unwrap().unwrap();
    overwrite(&item, File::Content, &whole[..whole.len() - 1]);
    assert!(matches!(vault.get(&address, None, &owner), Err(Error::Damaged(_))));

    let key = Identity::from_secret(content_secret(&item, None, &owner).unwrap().0);
    item.write(File::Content, b"a kinder log", &key.public()).unwrap();
    assert!(matches!(vault.get(&address, None, &owner), Err(Error::Damaged(_))));
}

fn what_was_handed_over_for_one_matter_is_not_passed_on_in_another(vault: &Vault) {
    let [custodian, judge, _] = people();
    let address = vault.put(SECRET, MATTER, &[custodian.public()]).unwrap();
    assert_eq!(vault.get(&address, Some(MATTER), &custodian).unwrap(), SECRET);
    assert!(matches!(
        vault.grant(&address, Some(OTHER), &custodian, &judge.public()),
        Err(Error::NotGranted(_))
    ));

    let [real, forged] = [MATTER, OTHER].map(|scope| File::Grant(custodian.public(), scope));
    copy(&vault.item(&address), real, forged);
    assert!(matches!(vault.get(&address, Some(OTHER), &custodian), Err(Error::Damaged(_))));
}

fn the_content_goes_with_the_last_key(vault: &Vault) {
    let [first, second, _] = people();
    let address = vault.put(SECRET, MATTER, &[first.public()]).unwrap();
    vault.put(SECRET, OTHER, &[second.public()]).unwrap();
    assert!(vault.remove(&address, MATTER).unwrap());
    assert!(!vault.remove(&address, MATTER).unwrap());
    assert!(matches!(vault.get(&address, None, &first), Err(Error::NotGranted(_))));
    assert_eq!(vault.get(&address, None, &second).unwrap(), SECRET);

    assert!(vault.remove(&address, OTHER).unwrap());
    assert!(matches!(vault.get(&address, None, &second), Err(Error::Missing(_))));
    let item = vault.item(&address);
    assert_eq!(item.files().unwrap(), []);
    assert!(!vault.store.locate(&item.folder()).exists());
}

fn a_key_past_the_first_thousand_is_found_and_keeps_the_content(vault: &Vault) {
    let [owner, ..] = people();
    let item = vault.item(&vault.put(SECRET, OTHER, &[owner.public()]).unwrap());
    for number in 0..1001_u16 {
        let mut early = [0; 32];
        early[30..].copy_from_slice(&number.to_be_bytes());
        overwrite(&item, File::Grant(PublicKey(early), MATTER), b"");
    }
    assert_eq!(vault.get(&item.address, None, &owner).unwrap(), SECRET);
    assert!(vault.remove(&item.address, MATTER).unwrap());
    assert_eq!(item.files().unwrap().len(), 2);
}

fn a_removal_that_was_cut_short_is_finished_by_the_next(vault: &Vault) {
    let [owner, ..] = people();
    let item = vault.item(&vault.put(SECRET, MATTER, &[owner.public()]).unwrap());
    item.delete(File::Grant(owner.public(), MATTER)).unwrap();
    assert!(!vault.remove(&item.address, MATTER).unwrap());
    assert_eq!(item.files().unwrap(), []);
}

fn a_removal_at_any_point_of_a_put_loses_nothing(vault: &Vault) {
    interleave(vault, put_for_another_matter, remove_first_matter);
}

fn a_put_at_any_point_of_a_removal_loses_nothing(vault: &Vault) {
    interleave(vault, remove_first_matter, put_for_another_matter);
}

fn the_mark_of_a_dead_remover_is_cleared(vault: &Vault) {
    let item = vault.item(&[7; 32]);
    overwrite(&item, File::Removal([9; 8]), b"");
    removal::outlast(&item, Duration::ZERO).unwrap();
    assert_eq!(item.files().unwrap(), []);
}

fn put_for_another_matter(vault: &Vault) {
    vault.put(SECRET, OTHER, &[people()[1].public()]).unwrap();
}

fn remove_first_matter(vault: &Vault) {
    assert!(vault.remove(&crate::address(SECRET), MATTER).unwrap());
}

/// For each call that `outer` makes on the store, lets `inner` go as far as it can just before that call.
fn interleave(vault: &Vault, outer: fn(&Vault), inner: fn(&Vault)) {
    /// More than either needs, unless it is waiting for the other.
    const CALLS: usize = 8;
    let [first, second, _] = people();
    for point in 0..CALLS {
        let address = vault.put(SECRET, MATTER, &[first.public()]).unwrap();
        let ((start, started), (rest, resting)) = (mpsc::channel(), mpsc::channel());
        let waits = rest.clone();
        let inner_vault = Interrupted::vault(vault, CALLS, move || waits.send(()).unwrap_or_default());
        let outer_vault = Interrupted::vault(vault, point, move || {
            start.send(()).unwrap();
            resting.recv().unwrap();
        });
        let other = thread::spawn(move || {
            let _ = started.recv();
            inner(&inner_vault);
            let _ = rest.send(());
        });
        outer(&outer_vault);
        drop(outer_vault);
        other.join().unwrap();
        assert_eq!(vault.get(&address, None, &second).ok().as_deref(), Some(SECRET), "before call {point}");
        vault.remove(&address, OTHER).unwrap();
    }
}

/// A store that runs a hook before one of its calls.
struct Interrupted(Arc<dyn Store>, Mutex<Box<dyn FnMut() + Send>>);

impl Interrupted {
    fn vault(vault: &Vault, point: usize, hook: impl Fn() + Send + 'static) -> Vault {
        let mut calls = 0..;
        let before_each = move || {
            if calls.next() == Some(point) {
                hook();
            }
        };
        Vault { store: Arc::new(Self(vault.store.clone(), Mutex::new(Box::new(before_each)))) }
    }

    fn call(&self) -> &dyn Store {
        self.1.lock().unwrap()();
        &*self.0
    }
}

impl Store for Interrupted {
    fn read(&self, key: &str, most: u64) -> io::Result<Option<Vec<u8>>> {
        self.call().read(key, most)
    }

    fn write(&self, key: &str, fill: Fill) -> io::Result<()> {
        self.call().write(key, fill)
    }

    fn list(&self, folder: &str, start: &str) -> io::Result<Vec<String>> {
        self.call().list(folder, start)
    }

    fn delete(&self, key: &str) -> io::Result<()> {
        self.call().delete(key)
    }

    fn locate(&self, key: &str) -> PathBuf {
        self.0.locate(key)
    }
}
