//! Dealing the sheets. Each depends only on the plan, the seed and the student's id, so a late
//! student changes nobody else's.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Group, Item, Plan, Sheet};
use crate::error::{Error, Result, invalid};
use crate::explain::Record;
use crate::games::{Game, Move, Position};
use crate::questions::{Kind, Pool, Pools, Request, Sort, in_group, sameness, shuffle_heaps};
use crate::random::Random;
use crate::solve::{Outcome, Solver, Strength};

const MAX_SHEETS: usize = 5000;
const MAX_QUESTIONS_IN_ALL: usize = 100_000;
/// Each group holds its positions until the last sheet is dealt.
const MAX_POOLED: usize = 1_500_000;
const PILES_IN_A_TABLE: u64 = 12;
const POSITIONS_IN_A_TABLE: usize = 6;
/// How far a table of piles may be moved each way, in tables.
const MAX_TABLES_MOVED: u64 = 400;
const MOVES_SHOWN: std::ops::RangeInclusive<usize> = 4..=6;
const TRIES_FOR_A_GAME: usize = 300;
/// A multiple of every kind's "one lost in so many".
const SHARES: u64 = 4;

pub struct Dealer<'a> {
    plan: &'a Plan,
    seed: u64,
    /// One for each of the plan's groups; `None` for a fixed question.
    decks: Vec<Option<Deck>>,
    fixed_tables: BTreeSet<Vec<String>>,
    solver: Solver,
}

/// Where a group's positions come from, and the sorts of them that everybody gets.
struct Deck {
    request: Request,
    pool: Arc<Pool>,
    won: Vec<Sort>,
    lost: Vec<Sort>,
}

/// One sheet as it is being dealt.
struct Hand<'a> {
    solver: &'a mut Solver,
    random: Random,
    used: BTreeSet<String>,
    /// The cells of each table of piles, since different piles can lead to one table.
    tables: BTreeSet<Vec<String>>,
    /// The part of a lost position still owed, in quarters. Carrying it from group to group keeps
    /// the sheet's total fair, and starting it at random hides where the lost ones are.
    owed: u64,
}

impl<'a> Dealer<'a> {
    /// An impossible request is refused here, before any sheet is dealt.
    pub fn new(plan: &'a Plan, seed: u64) -> Result<Self> {
        Self::with_pools(plan, seed, &Pools::default())
    }

    pub fn with_pools(plan: &'a Plan, seed: u64, pools: &Pools) -> Result<Self> {
        let (mut decks, mut pooled) = (Vec::new(), 0);
        let mut fixed_tables = BTreeSet::new();
        for (number, group) in (1..).zip(&plan.questions) {
            let random = Random::new(seed, &format!("group {number}"));
            let deck = group
                .request()
                .map(|request| Deck::new(request, pools, random));
            let placed = in_group(number);
            let deck = deck.transpose().map_err(placed)?;
            pooled += deck.as_ref().map_or(0, |deck| deck.pool.count());
            if pooled > MAX_POOLED {
                return Err(placed(Error::TooLarge(format!(
                    "the groups may draw from at most {MAX_POOLED} positions in all; narrow \
                     `positions`, or join like groups with `count`"
                ))));
            }
            decks.push(deck);
            if let Some(check) = group.check() {
                check
                    .judge()
                    .verify(&mut Solver::default())
                    .map_err(placed)?;
            }
            if let (Kind::Table, Some(last)) = (group.kind, &group.position) {
                // The teacher chose these piles, so it is the other tables that make way.
                if let Some(piles) = Piles::up_to(last).map_err(placed)? {
                    fixed_tables.insert(contents(&piles.cells_from(piles.first).map_err(placed)?));
                }
            }
        }
        let mut dealer = Self {
            plan,
            seed,
            decks,
            fixed_tables,
            solver: Solver::default(),
        };
        dealer.deal("", "")?;
        Ok(dealer)
    }

    /// The questions of one group, whose errors need no number.
    pub fn deal_alone(group: &Group, seed: u64, id: &str, pools: &Pools) -> Result<Vec<Item>> {
        let mut plan = Plan::default();
        plan.questions.push(group.clone());
        let sheet =
            Dealer::with_pools(&plan, seed, pools).and_then(|mut dealer| dealer.deal(id, ""));
        sheet
            .map(|it| it.questions)
            .map_err(|error| error.without_place("[[questions]] number 1"))
    }

    /// `owners` is what the message calls the sheets: students or versions.
    pub fn check_size(&self, sheets: usize, owners: &str) -> Result<()> {
        let each = self.plan.question_count();
        let most = if sheets > MAX_SHEETS {
            format!("{MAX_SHEETS} {owners}")
        } else if sheets * each > MAX_QUESTIONS_IN_ALL {
            format!(
                "{MAX_QUESTIONS_IN_ALL} questions in all, and this has {each} for each of {sheets} {owners}"
            )
        } else {
            return Ok(());
        };
        Err(Error::TooLarge(format!(
            "an assignment may have at most {most}"
        )))
    }

    /// Sheets with no names, numbered from 1.
    pub fn versions(&mut self, count: usize) -> Result<Vec<Sheet>> {
        self.check_size(count, "versions")?;
        (1..=count)
            .map(|number| self.deal(&number.to_string(), ""))
            .collect()
    }

    pub fn deal(&mut self, id: &str, name: &str) -> Result<Sheet> {
        let mut random = Random::new(self.seed, &format!("student {id}"));
        let fixed = self
            .plan
            .questions
            .iter()
            .filter_map(|group| group.position.as_ref());
        let mut hand = Hand {
            solver: &mut self.solver,
            owed: random.between(0, SHARES - 1),
            random,
            used: fixed.map(sameness).collect(),
            tables: self.fixed_tables.clone(),
        };
        let mut questions = Vec::new();
        for (index, (group, deck)) in self.plan.questions.iter().zip(&self.decks).enumerate() {
            let items = deal_group(group, deck.as_ref(), &mut hand);
            for item in items.map_err(in_group(index + 1))? {
                questions.push(Item {
                    id: format!("q{}", questions.len() + 1),
                    group: index + 1,
                    ..item
                });
            }
        }
        Ok(Sheet {
            id: id.to_owned(),
            name: name.to_owned(),
            aliases: Vec::new(),
            canvas_id: None,
            questions,
        })
    }
}

impl Deck {
    fn new(request: Request, pools: &Pools, mut random: Random) -> Result<Self> {
        request.kind.check_suits(&request.game)?;
        let pool = pools.get(&request)?;
        if pool.count() < request.count {
            return Err(pool.too_small(&request));
        }
        let [won, lost] = pool.sorts(request.count, &mut random);
        Ok(Self {
            request,
            pool,
            won,
            lost,
        })
    }

    /// The sort of each question, in a shuffled order.
    fn sorts(&self, kind: Kind, hand: &mut Hand) -> Vec<Option<&Sort>> {
        let count = self.request.count;
        if kind != Kind::WinGame {
            hand.owed += count as u64 * SHARES / self.request.kind.one_lost_in();
        }
        let lost = (hand.owed / SHARES) as usize;
        hand.owed %= SHARES;
        let mut sorts: Vec<Option<&Sort>> = (0..lost)
            .map(|nth| self.lost.get(nth))
            .chain((0..count - lost).map(|nth| self.won.get(nth)))
            .collect();
        hand.random.shuffle(&mut sorts);
        sorts
    }

    fn draw(&self, sort: Option<&Sort>, hand: &mut Hand) -> Result<Position> {
        let Hand { used, random, .. } = hand;
        let like_the_others = sort.and_then(|sort| sort.draw(used, random));
        let drawn = like_the_others.or_else(|| {
            self.pool
                .draw(sort.is_some_and(|sort| sort.is_lost), used, random)
        });
        Ok(shuffle_heaps(
            drawn.ok_or_else(|| self.pool.too_small(&self.request))?,
            random,
        ))
    }
}

fn deal_group(group: &Group, deck: Option<&Deck>, hand: &mut Hand) -> Result<Vec<Item>> {
    let sorts = deck.map_or_else(|| vec![None], |deck| deck.sorts(group.kind, hand));
    let mut items = Vec::new();
    for sort in sorts {
        let drawn = deck.map(|deck| deck.draw(sort, hand)).transpose()?;
        let mut item = Item::of(group, drawn);
        match group.kind {
            Kind::FindMistake => {
                let record = game_with_a_mistake(item.start()?, deck, hand)?;
                (item.position, item.moves) =
                    (Some(record.start().clone()), record.moves().to_vec());
            }
            Kind::Table => {
                let (position, cells) = table(item.start()?, deck, hand)?;
                (item.position, item.cells) = (Some(position), cells);
            }
            _ => {}
        }
        items.push(item);
    }
    Ok(items)
}

/// A game of one pile, and the smallest pile in a table of it.
struct Piles {
    game: Game,
    first: u64,
}

impl Piles {
    /// An opening with 1 coin has no move.
    const SMALLEST: u64 = 2;

    fn up_to(last: &Position) -> Result<Option<Self>> {
        let takes_coins = last.layout().is_pile() || last.layout().is_plain_heaps();
        let (&[coins], true) = (last.heaps(), takes_coins) else {
            return Ok(None);
        };
        Ok(Some(Self {
            game: Game::with_numbers(&last.to_string())?.0,
            first: Self::SMALLEST.max(coins.saturating_sub(PILES_IN_A_TABLE - 1)),
        }))
    }

    fn cells_from(&self, first: u64) -> Result<Vec<Position>> {
        (first..first + PILES_IN_A_TABLE)
            .map(|coins| self.game.position(&[coins]))
            .collect()
    }

    /// Where else the table could start: nearest first, and last among the small piles, where the
    /// P-positions lie thickest.
    fn other_starts(&self) -> impl Iterator<Item = u64> {
        let distances = || (0..MAX_TABLES_MOVED).map(|tables| tables * PILES_IN_A_TABLE);
        let near = distances()
            .skip(1)
            .flat_map(|by| [self.first.checked_sub(by), self.first.checked_add(by)]);
        near.flatten()
            .filter(|first| *first >= Self::SMALLEST)
            .chain(distances().map(|by| Self::SMALLEST + by))
    }

    /// A cell that can stand for the table. The notation of some leaves the table's limit out.
    fn example<'a>(&self, cells: &'a [Position]) -> Option<&'a Position> {
        cells.iter().rfind(|cell| {
            Game::with_numbers(&cell.to_string())
                .is_ok_and(|(game, _)| game.to_string() == self.game.to_string())
        })
    }
}

fn contents(cells: &[Position]) -> Vec<String> {
    cells.iter().map(sameness).collect()
}

/// The label of every cell, if they all have the same.
fn only_label(cells: &[Position], solver: &mut Solver) -> Result<Option<Outcome>> {
    let first = solver.outcome(&cells[0])?;
    for cell in &cells[1..] {
        if solver.outcome(cell)? != first {
            return Ok(None);
        }
    }
    Ok(Some(first))
}

/// The piles up to `last`, or in other games some further positions, with the position that
/// stands for them. The table has both labels, and is not on the sheet already.
fn table(
    last: &Position,
    deck: Option<&Deck>,
    hand: &mut Hand,
) -> Result<(Position, Vec<Position>)> {
    if let Some(piles) = Piles::up_to(last)? {
        let mut suits = |cells: &[Position]| -> Result<bool> {
            Ok(only_label(cells, hand.solver)?.is_none() && hand.tables.insert(contents(cells)))
        };
        let cells = piles.cells_from(piles.first)?;
        if deck.is_none() || suits(&cells)? {
            return Ok((last.clone(), cells));
        }
        // Piles larger than the game allows are passed over.
        for cells in piles
            .other_starts()
            .flat_map(|first| piles.cells_from(first))
        {
            if suits(&cells)? {
                return Ok((piles.example(&cells).unwrap_or(last).clone(), cells));
            }
        }
    }
    let Some(deck) = deck else {
        invalid!("a table of this game needs `game`, not one `position`")
    };
    let mut cells = vec![last.clone()];
    while cells.len() < POSITIONS_IN_A_TABLE {
        let sorts = if hand.random.chance(1, 2) {
            &deck.lost
        } else {
            &deck.won
        };
        cells.push(deck.draw(sorts.first(), hand)?);
    }
    if let Some(label) = only_label(&cells, hand.solver)? {
        mix(&mut cells, label, deck, hand)?;
    }
    Ok((cells[0].clone(), cells))
}

/// Gives up to half of the cells, which all have `label`, a position with the other label.
fn mix(cells: &mut [Position], label: Outcome, deck: &Deck, hand: &mut Hand) -> Result<()> {
    let mut places = Vec::from_iter(0..cells.len());
    hand.random.shuffle(&mut places);
    let (wanted, mut changed) = (1 + hand.random.index(cells.len() / 2), 0);
    for place in places {
        if changed < wanted
            && let Some(other) = opposite(&cells[place], label, deck, hand)?
            && !contents(cells).contains(&sameness(&other))
        {
            hand.used.insert(sameness(&other));
            cells[place] = other;
            changed += 1;
        }
    }
    if changed == 0 {
        invalid!(
            "a table of these positions would be all {label}; choose another `difficulty`, or widen `positions`"
        );
    }
    Ok(())
}

/// A position without `cell`'s label: from the deck, or if that has none, one move from `cell`.
fn opposite(
    cell: &Position,
    label: Outcome,
    deck: &Deck,
    hand: &mut Hand,
) -> Result<Option<Position>> {
    const MAX_MOVES_TRIED: usize = 100;
    let is_won = label == Outcome::N;
    let drawn = deck
        .pool
        .draw(is_won, &mut hand.used.clone(), &mut hand.random);
    if let Some(drawn) = drawn
        && hand.solver.outcome(&drawn)? != label
    {
        return Ok(Some(shuffle_heaps(drawn, &mut hand.random)));
    }
    let moves = if is_won {
        hand.solver.winning_moves(cell)?
    } else {
        cell.moves()
    };
    let mut reached: Vec<Position> = (moves.iter().take(MAX_MOVES_TRIED))
        .map(|made| cell.after(&made))
        .filter(|next| !next.is_finished() && next.rules_key() == cell.rules_key())
        .collect();
    hand.random.shuffle(&mut reached);
    // One that another question asks about will do at a pinch, and so will one of another shape.
    reached.sort_by_key(|next| {
        (
            hand.used.contains(&sameness(next)),
            next.state.len() != cell.state.len(),
        )
    });
    Ok(reached.into_iter().next())
}

/// The opening moves of a game, exactly one of which throws a win away.
fn game_with_a_mistake(start: &Position, deck: Option<&Deck>, hand: &mut Hand) -> Result<Record> {
    let mut start = start.clone();
    for attempt in 1..=TRIES_FOR_A_GAME {
        let slip = hand.random.index(*MOVES_SHOWN.end());
        if let Some(record) = play_with_slip(&start, slip, hand)? {
            return Ok(record);
        }
        if let Some(deck) = deck.filter(|_| attempt % 30 == 0) {
            start = deck.draw(None, hand)?;
        }
    }
    invalid!("games from `{start}` are too short to hide a mistake in; choose larger positions")
}

fn play_with_slip(
    start: &Position,
    slip: usize,
    Hand { random, solver, .. }: &mut Hand,
) -> Result<Option<Record>> {
    let mut record = Record::new(start.clone());
    while record.moves().len() < *MOVES_SHOWN.end() && !record.now().is_finished() {
        let now = record.now();
        let chosen: Move = if record.moves().len() == slip {
            let winning = solver.winning_moves(now)?;
            match now
                .moves()
                .choose(random)
                .filter(|chosen| !winning.is_empty() && !winning.contains(chosen))
            {
                Some(losing) => losing,
                None => return Ok(None),
            }
        } else {
            Strength::Perfect.choose(now, random.between(0, u64::MAX), solver)?
        };
        record.push(chosen);
    }
    Ok(
        (record.moves().len() > slip && MOVES_SHOWN.contains(&record.moves().len()))
            .then_some(record),
    )
}
