//! Files that earlier releases wrote, which every later one must read alike.

use crate::desk::*;

/// Each line's rows, as release 0.1.0 gave them for its own starter files.
#[test]
fn the_starter_files_of_0_1_0_give_the_figures_that_they_gave() {
    let (desk, folder) = (Desk::new(), project("tests/data/0.1.0"));
    names_in(&folder).iter().for_each(|name| desk.write(name, text(folder.join(name))));
    let lines = desk.read("lines.txt");
    for (number, line) in lines.lines().enumerate() {
        let run = desk.run(&format!("{line} --format csv"));
        assert!(run.code == 0 && !run.err.contains("warning"), "{line}\n{}", run.err);
        let old = desk.read(&format!("answer-{}.csv", number + 1));
        assert!(run.out.starts_with(old.lines().next().unwrap()), "{line}: the columns have moved");
        let words = |column: &&String| ["reason", "note"].contains(&column.as_str());
        let now = Rows::of(&run.out).0;
        for row in Rows::of(&old).0 {
            let facts = || row.iter().filter(|(column, _)| !words(column));
            assert!(
                now.iter().any(|new| facts().all(|(column, old)| new[column] == *old)),
                "{line}: {row:?} is gone"
            );
        }
    }
    assert!(lines.lines().count() > 4);
}
