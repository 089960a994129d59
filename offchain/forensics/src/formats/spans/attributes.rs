//! A record's attributes, each as text.

use crate::{
    error::Fault,
    json::{Json, Object},
};
use std::borrow::Cow;

#[derive(Default)]
pub struct Attributes<'a>(pub Vec<(Cow<'a, str>, Cow<'a, str>)>);

impl<'a> Attributes<'a> {
    /// From a plain JSON object.
    pub fn of(map: Option<Json<'a>>) -> Result<Self, Fault> {
        Ok(map.map(Json::object).transpose()?.map(Self::from).unwrap_or_default())
    }

    /// For a platform that gives each run a kind, which is nearly OpenInference's, and a name.
    pub fn of_run(kind: Option<Cow<'a, str>>, name: Option<Cow<'a, str>>) -> Self {
        let is_tool = |kind: &&Cow<str>| ["tool", "retriever"].iter().any(|it| kind.eq_ignore_ascii_case(it));
        let mut attributes = Self(Vec::with_capacity(6));
        attributes.add("tool.name", kind.as_ref().filter(is_tool).and(name));
        attributes.add("openinference.span.kind", kind);
        attributes
    }

    /// How a format with fields of its own comes under the conventions.
    pub fn add(&mut self, key: &'static str, value: Option<Cow<'a, str>>) {
        self.0.extend(value.map(|value| (key.into(), value)));
    }

    /// The value of the first of `keys` that was recorded, even if it is empty.
    pub fn recorded(&self, keys: &[&str]) -> Option<&Cow<'a, str>> {
        keys.iter().find_map(|key| self.get(key))
    }

    /// The value of the first of `keys` that has one.
    pub fn first(&self, keys: &[&str]) -> Option<&Cow<'a, str>> {
        keys.iter().find_map(|key| self.get(key).filter(|value| !value.is_empty()))
    }

    fn get(&self, key: &str) -> Option<&Cow<'a, str>> {
        self.0.iter().find(|(written, _)| written == key).map(|(_, value)| value)
    }

    /// What a resource calls its service.
    pub fn service(&self) -> Option<Cow<'a, str>> {
        self.first(&["gen_ai.agent.name", "service.name", "aws.local.service"]).cloned()
    }

    /// How formats with no status of their own mark an error.
    pub fn are_tagged_as_error(&self) -> bool {
        self.recorded(&["error"]).is_some_and(|tag| !tag.eq_ignore_ascii_case("false"))
            || self.first(&["otel.status_code"]).is_some_and(|code| code.eq_ignore_ascii_case("error"))
    }

    pub fn into_owned(self) -> Attributes<'static> {
        let owned = |text: Cow<str>| Cow::Owned(text.into_owned());
        Attributes(self.0.into_iter().map(|(key, value)| (owned(key), owned(value))).collect())
    }
}

impl<'a> From<Object<'a>> for Attributes<'a> {
    fn from(map: Object<'a>) -> Self {
        let stated = map.0.into_iter().filter(|(_, value)| value.raw() != "null");
        Self(stated.map(|(key, value)| (key, value.text())).collect())
    }
}
