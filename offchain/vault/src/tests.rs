use super::*;

const SECRET: &[u8] = b"the password is swordfish";
const MATTER: Scope = [1; 16];

fn vault() -> (tempfile::TempDir, Vault, [Identity; 3]) {
    let folder = tempfile::tempdir().unwrap();
    let vault = Vault::at(&folder);
    (folder, vault, [1, 2, 3].map(|byte| Identity::from_secret([byte; 32])))
}

#[test]
fn only_readers_can_read_or_hand_on() {
    let (_folder, vault, [owner, judge, stranger]) = vault();
    let address = vault.put(SECRET, MATTER, &[owner.public()]).unwrap();
    assert_eq!(address[..], Sha256::digest(SECRET)[..]);
    assert!(matches!(vault.get(&address, None, &judge), Err(Error::NotGranted(_))));
    assert!(matches!(vault.grant(&address, None, &stranger, &stranger.public()), Err(Error::NotGranted(_))));
    vault.grant(&address, None, &owner, &judge.public()).unwrap();
    assert_eq!(vault.get(&address, None, &judge).unwrap(), SECRET);
    assert!(matches!(vault.get(&[0; 32], None, &owner), Err(Error::Missing(_))));
}

#[test]
fn a_grant_copied_under_another_name_opens_nothing() {
    let (_folder, vault, [owner, _, stranger]) = vault();
    let address = vault.put(SECRET, MATTER, &[owner.public()]).unwrap();
    fs::copy(
        vault.grant_path(&address, MATTER, &owner.public()),
        vault.grant_path(&address, MATTER, &stranger.public()),
    )
    .unwrap();
    assert!(matches!(vault.get(&address, None, &stranger), Err(Error::Damaged(_))));
}

#[test]
fn nothing_is_stored_in_the_clear() {
    let (_folder, vault, [owner, ..]) = vault();
    let address = vault.put(SECRET, MATTER, &[owner.public()]).unwrap();
    let files: Vec<_> = fs::read_dir(vault.item(&address))
        .unwrap()
        .map(|file| fs::read(file.unwrap().path()).unwrap())
        .collect();
    assert_eq!(files.len(), 2);
    assert!(!files.concat().windows(9).any(|window| window == b"swordfish"));
}

#[test]
fn storing_an_item_again_keeps_its_earlier_readers() {
    let (_folder, vault, [first, second, _]) = vault();
    let address = vault.put(SECRET, MATTER, &[first.public()]).unwrap();
    vault.put(SECRET, MATTER, &[second.public()]).unwrap();
    assert_eq!(vault.get(&address, None, &first).unwrap(), vault.get(&address, None, &second).unwrap());
}

#[test]
fn a_swapped_or_cut_item_is_reported_as_damaged() {
    let (_folder, vault, [owner, ..]) = vault();
    let address = vault.put(SECRET, MATTER, &[owner.public()]).unwrap();
    let path = vault.item(&address).join(CONTENT);
    let whole = fs::read(&path).unwrap();
    fs::write(&path, &whole[..whole.len() - 1]).unwrap();
    assert!(matches!(vault.get(&address, None, &owner), Err(Error::Damaged(_))));

    let key = Identity::from_secret(vault.content_secret(&address, None, &owner).unwrap().0);
    write(&path, b"a kinder log", &key.public()).unwrap();
    assert!(matches!(vault.get(&address, None, &owner), Err(Error::Damaged(_))));
}

#[test]
fn what_was_handed_over_for_one_matter_is_not_passed_on_in_another() {
    const OTHER: Scope = [2; 16];
    let (_folder, vault, [custodian, judge, _]) = vault();
    let address = vault.put(SECRET, MATTER, &[custodian.public()]).unwrap();
    assert_eq!(vault.get(&address, Some(MATTER), &custodian).unwrap(), SECRET);
    assert!(matches!(
        vault.grant(&address, Some(OTHER), &custodian, &judge.public()),
        Err(Error::NotGranted(_))
    ));

    let [real, forged] = [MATTER, OTHER].map(|scope| vault.grant_path(&address, scope, &custodian.public()));
    fs::copy(real, forged).unwrap();
    assert!(matches!(vault.get(&address, Some(OTHER), &custodian), Err(Error::Damaged(_))));
}
