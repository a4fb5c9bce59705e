//! Writing a class's grades, and filling in the teacher's own gradebook.

use std::path::Path;

use anyhow::{Result, bail};

use crate::files::output::Output;
use crate::files::{read_spreadsheet, shown};
use crate::gradebook::{Grade, Upload, Worksheet, exports};

pub const GRADES: &str = "grades.csv";
const CANVAS: &str = "canvas.csv";
const FILLED: &str = "worksheet-filled.csv";

#[derive(Default)]
pub struct Gradebooks {
    /// The teacher's own file.
    worksheet: Option<Worksheet>,
    /// What the flags say, which the folder remembers.
    upload: Upload,
}

impl Gradebooks {
    /// Finds any fault in the teacher's file before the work begins.
    pub fn open(worksheet: Option<&Path>, upload: Upload, folder: &Path) -> Result<Self> {
        let own = worksheet.and_then(|path| path.canonicalize().ok());
        let ours = [GRADES, CANVAS, FILLED].map(|name| folder.join(name).canonicalize().ok());
        if let Some(path) = own.as_ref().filter(|_| ours.contains(&own)) {
            bail!(
                "{} would be overwritten; move your worksheet out of that folder and run again",
                shown(path)
            );
        }
        let column = upload.column.as_deref();
        let read = |path: &Path| Worksheet::read(&read_spreadsheet(path)?, column);
        Ok(Self {
            worksheet: worksheet.map(read).transpose()?,
            upload,
        })
    }

    /// Writes every gradebook, and returns what the teacher should be told. `upload` is what earlier
    /// runs learned of the platform, and gains what this one knows.
    pub fn write(
        &self,
        output: &mut Output,
        title: &str,
        grades: &[Grade],
        upload: &mut Upload,
    ) -> Result<Vec<String>> {
        let exported = self.worksheet.as_ref().and_then(Worksheet::canvas_column);
        for known in [Some(self.upload.clone()), exported].into_iter().flatten() {
            upload.column = known.column.or(upload.column.take());
            upload.maximum = known.maximum.or(upload.maximum);
        }
        output.put(GRADES, exports::plain(grades))?;
        let maximum = upload
            .maximum
            .unwrap_or(grades.iter().map(|it| it.max_score).fold(0.0, f64::max));
        let mut for_canvas = grades.to_vec();
        if let Some(worksheet) = &self.worksheet {
            worksheet.lend_canvas_ids(&mut for_canvas);
        }
        output.put(
            CANVAS,
            exports::canvas(
                upload.column.as_deref().unwrap_or(title),
                maximum,
                &for_canvas,
            ),
        )?;
        let Some(worksheet) = &self.worksheet else {
            output.leave(FILLED);
            let is_stale = output.path(FILLED).exists();
            return Ok(Vec::from_iter(is_stale.then(|| {
                format!("{FILLED} is from an earlier run; give --worksheet to fill it in again.")
            })));
        };
        let (filled, notes) = worksheet.fill(grades, upload.maximum, FILLED);
        output.put(FILLED, filled)?;
        Ok(notes)
    }
}
