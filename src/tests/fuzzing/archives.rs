//! The names in a class's archive, and damage to its bytes.

use std::io::{Cursor, Write};
use std::path::Path;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{assert_plain_refusal, assert_printable, fuzz};
use crate::class::programs::intake::collect;
use crate::runner::Languages;

/// One entry a line. `OUT` stands for a folder in which nothing may appear.
const SAMPLES: &[&str] = &[
    "ann.py\nbo/main.py\nbo/lib/helper.py\n__MACOSX/._ann.py",
    "ngzoe_LATE_1201_77001_nim-1.py\nleebo_1202_77002_work.zip\nleebo_1202_77003_notes.txt",
    "Zoë Ng_4711_assignsubmission_file_/nim.py\nBo Lee_4712_assignsubmission_onlinetext_/onlinetext.html",
    "Nim_zng_attempt_2027-01-05-10-00-00_nim.py\nNim_zng_attempt_2027-01-05-10-00-00.txt\nNim_zng_attempt_2027-01-06-09-30-00_nim.py",
    "12345-678 - Zoë Ng - Jan 5, 2027 1005 PM/nim.py\n12345-678 - Zoë Ng - 6 January 2027 905 AM - nim.py\nindex.html",
    "class/ann/../../../x.py\nOUT/y.py\n../../../../../../../..OUT/z.py\nC:\\bo\\..\\nim.py\nclass/cy.zip",
];

/// An entry that is itself a zip holds the same names again.
fn zip(names: &str, is_outer: bool) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for name in names.lines().take(10) {
        if writer.start_file(name, options).is_ok() {
            let is_zip = is_outer && name.ends_with(".zip");
            let content = if is_zip {
                zip(names, false)
            } else {
                b"print(1)".to_vec()
            };
            writer.write_all(&content).unwrap();
        }
    }
    writer.finish().unwrap().into_inner()
}

#[test]
fn every_student_has_one_id_and_work_inside_our_own_folder() {
    let (folder, languages) = (tempfile::tempdir().unwrap(), Languages::load(None).unwrap());
    let (out, path) = (folder.path(), folder.path().join("class.zip"));
    fuzz("archives", 400, SAMPLES, |text, random| {
        let mut bytes = zip(&text.replace("OUT", out.to_str().unwrap()), true);
        if random.chance(1, 4) {
            let place = random.index(bytes.len());
            bytes[place] = random.between(0, 255) as u8;
        }
        std::fs::write(&path, bytes).unwrap();
        let templates = crate::files::builtin::templates_with(Default::default());
        let intake =
            collect(&path, None, &[], &languages, &templates).map_err(assert_plain_refusal);
        assert_eq!(
            out.read_dir().unwrap().count(),
            1,
            "a file was written outside"
        );
        let Ok(intake) = intake else {
            return false;
        };
        assert!(intake.students.is_sorted_by(|one, next| one.id < next.id));
        intake.notes.iter().for_each(|note| assert_printable(note));
        let is_ours = |it: &Path| it.ends_with("submissions");
        for student in &intake.students {
            assert!(!student.id.is_empty(), "an empty id");
            student.notes.iter().for_each(|note| assert_printable(note));
            match &student.work {
                Ok(work) => assert!(work.canonicalize().unwrap().ancestors().any(is_ours)),
                Err(reason) => assert_plain_refusal(reason),
            }
        }
        true
    });
}
