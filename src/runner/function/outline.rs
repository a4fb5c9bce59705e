//! What a harness says that a program defines. docs/harnesses.md describes the records.

use serde::Deserialize;
use serde_json::from_value;

use super::syntax::Term;

/// What a value can be, as far as the language tells.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Any,
    Number,
    Flag,
    Text,
    List,
    /// With its keys, if they look like those of heaps.
    Map(Vec<String>),
    /// To numbers: an array, or one number that may be changed.
    Pointer,
    /// To one number that may be changed.
    Reference,
    Class(String),
    Void,
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// Free or static.
    Function,
    Method,
    Constructor,
    /// Free or static.
    Global,
    Field,
    /// Of an enum.
    Constant,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Origin {
    Own,
    Inherited,
    Imported,
    /// A global that has no value until the game gives it one.
    Unset,
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub name: String,
    pub kind: Kind,
    pub is_optional: bool,
    /// A pointer or a reference, through which a result may come back.
    pub is_indirect: bool,
}

#[derive(Clone, Debug)]
pub struct Member {
    pub role: Role,
    pub owner: Option<String>,
    pub name: String,
    pub origin: Origin,
    /// Of its value or its result.
    pub kind: Kind,
    pub parameters: Vec<Parameter>,
}

#[derive(Clone, Default)]
pub struct Outline(pub Vec<Member>);

impl Outline {
    pub fn read(line: &str) -> Option<Self> {
        let records = line.strip_prefix("outline")?.split(';');
        Some(Self(records.filter_map(Member::read).collect()))
    }

    pub fn callables(&self) -> impl Iterator<Item = &Member> {
        (self.0.iter()).filter(|it| matches!(it.role, Role::Function | Role::Method))
    }

    pub fn with_role(&self, role: Role) -> impl Iterator<Item = &Member> {
        self.0.iter().filter(move |it| it.role == role)
    }

    pub fn of_class<'a>(&'a self, class: &'a str, role: Role) -> impl Iterator<Item = &'a Member> {
        (self.with_role(role)).filter(move |it| it.owner.as_deref() == Some(class))
    }
}

impl Member {
    /// As in `Expert.pick`.
    pub fn full_name(&self) -> String {
        match &self.owner {
            Some(owner) => format!("{owner}.{}", self.name),
            None => self.name.clone(),
        }
    }

    /// How a call names it.
    pub fn place(&self) -> Term {
        match &self.owner {
            Some(owner) => Term::Name(owner.clone()).field(&self.name),
            None => Term::Name(self.name.clone()),
        }
    }

    /// A call of it, through its class if it has one.
    pub fn called_with(&self, given: Vec<Term>) -> Term {
        let class = self.owner.clone().map(|it| Term::Name(it).into());
        Term::Call(class, self.name.clone(), given)
    }

    pub fn takes(&self, count: usize) -> bool {
        let needed = self.parameters.iter().filter(|it| !it.is_optional).count();
        (needed..=self.parameters.len()).contains(&count)
    }

    fn read(record: &str) -> Option<Self> {
        let words: Vec<&str> = record.split_whitespace().collect();
        let &[role, owner, name, origin, kind, ref parameters @ ..] = words.as_slice() else {
            return None;
        };
        // Only what a call can spell is of use.
        let is_name = |word: &str| {
            word.len() <= 100 && word.chars().all(|it| it == '_' || it.is_alphanumeric())
        };
        let parameter = |word: &&str| {
            let mut pieces = word.split(':');
            let (name, kind, mark) = (pieces.next()?, pieces.next()?, pieces.next());
            Some(Parameter {
                name: name.to_owned(),
                kind: Kind::read(kind),
                is_optional: mark == Some("optional"),
                is_indirect: mark == Some("indirect"),
            })
        };
        Some(Self {
            role: from_value(role.into()).ok()?,
            owner: match owner {
                "-" => None,
                _ => Some(is_name(owner).then(|| owner.to_owned())?),
            },
            name: is_name(name).then(|| name.to_owned())?,
            origin: from_value(origin.into()).unwrap_or(Origin::Own),
            kind: Kind::read(kind),
            parameters: parameters.iter().map(parameter).collect::<Option<_>>()?,
        })
    }
}

impl Kind {
    fn read(word: &str) -> Self {
        if let Some(keys) = word.strip_prefix("map=") {
            return Self::Map(keys.split_terminator(',').map(str::to_owned).collect());
        }
        match word.strip_prefix('@') {
            Some(class) => Self::Class(class.to_owned()),
            None => from_value(word.into()).unwrap_or(Self::Other),
        }
    }

    pub fn takes_number(&self) -> bool {
        matches!(
            self,
            Self::Any | Self::Number | Self::Reference | Self::Pointer
        )
    }

    pub fn takes_list(&self) -> bool {
        matches!(self, Self::Any | Self::List | Self::Pointer)
    }
}
