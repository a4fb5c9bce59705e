//! A directive's own `KEY=VALUE` options, taken out from among the notation.

use anyhow::{Result, bail};

use crate::games::{Game, MAX_NUMBER, Move, Position, whole_number};
use crate::solve::Table;
use crate::text::{closest, excerpt, unknown};

pub struct Arguments {
    words: Vec<String>,
    /// The options that the directive has looked for, to suggest for a misspelt one.
    offered: Vec<&'static str>,
}

impl Arguments {
    /// Splits at spaces, except inside quotation marks and after an option's comma.
    pub fn parse(text: &str) -> Result<Self> {
        let mut words = vec![String::new()];
        let mut is_quoted = false;
        for letter in text.chars() {
            let word = words.last_mut().expect("never empty");
            let is_open_list =
                word.contains('=') && word.ends_with(',') && !word.starts_with("max=");
            match letter {
                '"' => is_quoted = !is_quoted,
                _ if is_quoted || !letter.is_whitespace() => word.push(letter),
                _ if word.is_empty() || is_open_list => {}
                _ => words.push(String::new()),
            }
        }
        if is_quoted {
            bail!("a quotation mark is not closed");
        }
        words.retain(|word| !word.is_empty());
        Ok(Self {
            words,
            offered: Vec::new(),
        })
    }

    pub fn take(&mut self, key: &'static str) -> Result<Option<String>> {
        self.offered.push(key);
        let is_option = |word: &mut String| {
            word.split_once('=')
                .is_some_and(|(own, _)| own.eq_ignore_ascii_case(key))
        };
        let mut found = self
            .words
            .extract_if(.., is_option)
            .map(|word| word[key.len() + 1..].to_owned());
        match (found.next(), found.next()) {
            (_, Some(_)) => bail!("`{key}=` is given twice"),
            (value, None) => Ok(value),
        }
    }

    pub fn take_number(&mut self, key: &'static str) -> Result<Option<u64>> {
        let number = self.take(key)?.map(|text| whole_number(&text, MAX_NUMBER));
        Ok(number
            .transpose()
            .map_err(|error| error.at(format_args!("`{key}=`")))?)
    }

    /// Moves in the protocol's form, with commas between them: `2,2,1` or `"1 2, 3 1"`.
    pub fn take_moves(&mut self, key: &'static str) -> Result<Option<Vec<Move>>> {
        let Some(list) = self.take(key)? else {
            return Ok(None);
        };
        let moves = list
            .split(',')
            .filter(|text| !text.trim().is_empty())
            .map(str::parse::<Move>);
        Ok(Some(
            moves
                .collect::<Result<_, _>>()
                .map_err(|error| error.at(format_args!("`{key}=`")))?,
        ))
    }

    /// One of `choices`, of which the first is the default.
    pub fn take_choice(
        &mut self,
        key: &'static str,
        choices: &[&'static str],
    ) -> Result<&'static str> {
        let Some(given) = self.take(key)? else {
            return Ok(choices[0]);
        };
        match choices
            .iter()
            .find(|choice| choice.eq_ignore_ascii_case(&given))
        {
            Some(choice) => Ok(choice),
            None => bail!(unknown(
                &format!("`{key}=`"),
                &given,
                choices.iter().copied()
            )),
        }
    }

    /// What is left when the options have been taken.
    pub fn rest(self) -> Result<String> {
        let settings = self
            .words
            .first()
            .and_then(|name| name.parse::<Game>().ok())
            .map_or(&[][..], |game| game.family.keys);
        for (key, _) in self.words.iter().filter_map(|word| word.split_once('=')) {
            if let Some(option) =
                closest(key, self.offered.iter().copied()).filter(|_| !settings.contains(&key))
            {
                bail!(
                    "unknown option `{}=`; did you mean `{option}=`?",
                    excerpt(key, 40)
                );
            }
        }
        Ok(self.words.join(" "))
    }

    /// The table that goes as far as `to=`. `solve` is [`Table::of`] or [`Table::with_period`].
    pub fn table(
        mut self,
        solve: fn(&str, Option<u64>) -> crate::error::Result<Table>,
    ) -> Result<Table> {
        let to = self.take_number("to")?;
        Ok(solve(&self.rest()?, to)?)
    }

    pub fn position(self) -> Result<Position> {
        Ok(self.rest()?.parse()?)
    }
}
