use super::access;
use crate::{Error, S3Access, Vault};

fn from(variables: &[(&str, &str)]) -> Result<S3Access, Error> {
    S3Access::from_variables(|name| variables.iter().find(|it| it.0 == name).map(|it| it.1.into()))
}

#[test]
fn a_location_as_people_type_it_names_the_same_objects() {
    let first_key = |location| Vault::on_s3(location, &access(1)).unwrap().store.locate("v1");
    for location in ["s3://logs/a/b", "s3://logs/a/b/", " S3://logs//a/b\n"] {
        assert_eq!(first_key(location).to_str(), Some("s3://logs/a/b/v1"));
    }
    for location in ["s3://logs", "s3://logs/"] {
        assert_eq!(first_key(location).to_str(), Some("s3://logs/v1"));
    }
}

#[test]
fn a_bad_location_is_refused_without_being_repeated() {
    for (location, cause) in [
        ("s3://", "bucket's name"),
        ("s3://id:hunter2@logs/a", "AWS_*"),
        ("s3:/logs", "s3://bucket/prefix"),
        ("s3://logs/../other", ". or .."),
    ] {
        let message = Vault::on_s3(location, &access(1)).err().unwrap().to_string();
        assert!(message.contains(cause) && !message.contains("hunter2"), "{message}");
    }
    for location in ["", "gs://logs", "https://logs.example/a", "s3:/logs"] {
        assert!(matches!(Vault::open(location), Err(Error::Location(_))), "{location}");
    }
}

#[test]
fn the_specific_variable_wins_and_an_empty_one_is_unset() {
    let keys =
        [("AWS_ACCESS_KEY_ID", "id"), ("AWS_SECRET_ACCESS_KEY", "secret\r"), ("AWS_SESSION_TOKEN", "")];
    let general = [("AWS_DEFAULT_REGION", "eu-west-1"), ("AWS_ENDPOINT_URL", "https://all.example")];
    let specific = [("AWS_REGION", "eu-west-2"), ("AWS_ENDPOINT_URL_S3", "https://s3.example")];
    let place = |variables: &[&[_]]| from(&variables.concat()).map(|it| (it.region, it.endpoint)).unwrap();
    assert_eq!(place(&[&keys]), ("us-east-1".into(), None));
    assert_eq!(place(&[&keys, &general]), ("eu-west-1".into(), Some("https://all.example".into())));
    assert_eq!(place(&[&keys, &general, &specific]), ("eu-west-2".into(), Some("https://s3.example".into())));

    let access = from(&keys).unwrap();
    assert_eq!((&*access.secret, access.session_token), ("secret", None));
    assert!(from(&keys[..1]).err().unwrap().to_string().contains("AWS_SECRET_ACCESS_KEY"));
}

#[test]
fn a_bucket_is_addressed_as_its_server_expects() {
    let url = |region: &str, endpoint: Option<&str>, bucket| {
        let access = S3Access { region: region.into(), endpoint: endpoint.map(Into::into), ..access(1) };
        access.bucket(bucket).map(|bucket| bucket.base_url().to_string())
    };
    assert_eq!(url("eu-west-1", None, "logs").unwrap(), "https://logs.s3.eu-west-1.amazonaws.com/");
    assert_eq!(url("eu-west-1", None, "a.b").unwrap(), "https://s3.eu-west-1.amazonaws.com/a.b/");
    assert_eq!(url("cn-north-1", None, "logs").unwrap(), "https://logs.s3.cn-north-1.amazonaws.com.cn/");
    assert_eq!(url("auto", Some("http://s3.example:9000"), "logs").unwrap(), "http://s3.example:9000/logs/");
    assert!(url("auto", Some("s3.example:9000"), "logs").unwrap_err().contains("https://"));
    assert!(url("Europe (Paris)", None, "logs").unwrap_err().contains("region"));
}
