//! Pointing a repeated name at one place where it is written. Later passes then find it in the
//! cache, and not all over the log.

use crate::event::Event;
use std::borrow::Cow;

const SLOTS: usize = 128;

/// Two names that take the same slot only displace each other.
pub struct RecentNames<'a>([&'a str; SLOTS]);

impl Default for RecentNames<'_> {
    fn default() -> Self {
        Self([""; SLOTS])
    }
}

impl<'a> RecentNames<'a> {
    pub fn share(&mut self, event: &mut Event<'a>) {
        let service = event.span.as_mut().map(|span| &mut span.service);
        for name in [&mut event.agent, &mut event.verb, &mut event.object].into_iter().chain(service) {
            self.reuse(name);
        }
    }

    /// The same for an event whose object was taken out of a string in `record`. Most are written
    /// there with no escape, and so need no memory of their own.
    pub fn share_from(&mut self, record: &'a [u8], event: &mut Event<'a>) {
        self.share(event);
        if let Cow::Owned(object) = &event.object
            && let Some(at) = memchr::memmem::find(record, object.as_bytes())
            && let Ok(written) = str::from_utf8(&record[at..at + object.len()])
        {
            event.object = written.into();
            self.reuse(&mut event.object);
        }
    }

    fn reuse(&mut self, name: &mut Cow<'a, str>) {
        let [first, .., last] = *name.as_bytes() else { return };
        let recent = &mut self.0[(name.len() + 5 * usize::from(first) + 11 * usize::from(last)) % SLOTS];
        if name == recent {
            *name = Cow::Borrowed(recent);
        } else if let Cow::Borrowed(name) = name {
            *recent = name;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_moves_only_to_an_equal_one() {
        let (log, mut recent) = ("read read road", RecentNames::default());
        let mut names: Vec<_> = log.split(' ').map(Cow::from).collect();
        names.iter_mut().for_each(|name| recent.reuse(name));
        assert_eq!(names, ["read", "read", "road"]);
        assert_eq!(names[1].as_ptr(), log.as_ptr());
    }

    #[test]
    fn an_object_is_borrowed_only_where_it_is_written_as_it_reads() {
        let shared = |record: &'static str| {
            let mut event = Event { object: String::from("pay").into(), ..Event::default() };
            RecentNames::default().share_from(record.as_bytes(), &mut event);
            event.object
        };
        assert!(matches!(shared("to pay it"), Cow::Borrowed("pay")));
        assert!(matches!(shared(r"to p\u0061y it"), Cow::Owned(object) if object == "pay"));
    }
}
