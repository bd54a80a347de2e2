//! Rosters in a GM's own words, as text and as workbooks.

use std::io::{Cursor, Write};

use crate::desk::*;

const ASKS: [&str; 4] = [
    "--against 'Dominate 3' --against 'Forces 2' --against 'Thaumaturgy 2' --against 'Celerity 3' --against Werewolves",
    "--against 'Forces 3' --standing --spell 3",
    "--effect Charm:3:harmful:mental --target ally --casts 2",
    "--caster Régente",
];

fn run(desk: &Desk, roster: &str, ask: &str) -> Run {
    desk.run(&format!("options --roster {roster} {ask} --format csv"))
}

/// What is said of `typed`, which must give what `clean` gives.
#[track_caller]
fn reads_as(typed: &str, clean: &str) -> String {
    let desk = Desk::new();
    desk.write("a.csv", typed);
    desk.write("b.csv", clean);
    let [typed, clean] =
        ["a.csv", "b.csv"].map(|file| [ASKS[0], ASKS[1]].map(|ask| run(&desk, file, ask)));
    for (typed, clean) in typed.iter().zip(&clean) {
        assert!(typed.code == 0 && typed.out == clean.out, "{}\n{}", typed.err, typed.out);
    }
    typed[0].err.clone()
}

fn workbook(sheets: &[(&str, &str)]) -> Vec<u8> {
    let (mut zip, mut listed, mut links) =
        (zip::ZipWriter::new(Cursor::new(Vec::new())), String::new(), String::new());
    let mut add = |name: &str, xml: String| {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(xml.as_bytes()).unwrap();
    };
    let kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    for (number, (name, rows)) in sheets.iter().enumerate() {
        listed += &format!(r#"<sheet name="{name}" sheetId="{number}" r:id="s{number}"/>"#);
        links += &format!(
            r#"<Relationship Id="s{number}" Type="{kind}/worksheet" Target="worksheets/{number}.xml"/>"#
        );
        add(
            &format!("xl/worksheets/{number}.xml"),
            format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"),
        );
    }
    add(
        "_rels/.rels",
        format!(
            r#"<Relationships><Relationship Id="w" Type="{kind}/officeDocument" Target="xl/workbook.xml"/></Relationships>"#
        ),
    );
    add(
        "xl/workbook.xml",
        format!(r#"<workbook xmlns:r="{kind}"><sheets>{listed}</sheets></workbook>"#),
    );
    add("xl/_rels/workbook.xml.rels", format!("<Relationships>{links}</Relationships>"));
    zip.finish().unwrap().into_inner()
}

/// Rows of a worksheet. A cell that starts with `<` is given as it is.
fn sheet(rows: &[&[&str]]) -> String {
    let cell = |text: &&str| {
        if text.starts_with('<') {
            text.to_string()
        } else {
            format!(r#"<c t="inlineStr"><is><t>{text}</t></is></c>"#)
        }
    };
    rows.iter()
        .map(|row| format!("<row>{}</row>", row.iter().map(cell).collect::<String>()))
        .collect()
}

#[test]
fn the_party_as_typed_gives_what_the_clean_one_gives() {
    let desk = Desk::new();
    desk.write(
        "typed.xlsx",
        std::fs::read(project("tests/data/cases/party-as-typed.xlsx")).unwrap(),
    );
    for (file, ask) in
        ["typed.csv", "typed.xlsx"].into_iter().flat_map(|file| ASKS.map(|ask| (file, ask)))
    {
        let typed = run(&desk, file, ask);
        assert!(
            typed.code == 0 && typed.out == run(&desk, "table.csv", ask).out,
            "{file} {ask}: {}",
            typed.err
        );
        says(
            &typed.err,
            &["WP as willpower", "Thaum as Thaumaturgy", "\"Player\"", "\"Fireball\""],
        );
        assert!(
            typed.err.matches("note:").count() == 1 && !typed.err.contains("warning"),
            "{}",
            typed.err
        );
    }
}

#[test]
fn utf_16_opens_for_every_kind_of_file() {
    let desk = Desk::new();
    for (file, line) in [
        ("table.csv", "options --roster table.csv --against 'Dominate 3'"),
        ("house.toml", "rules check house.toml"),
        ("claims.toml", "audit claims.toml"),
        ("fight.toml", "encounter fight.toml --trials 100"),
    ] {
        let (expected, marked) = (desk.answer(line), format!("\u{feff}{}", desk.read(file)));
        for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            desk.write(file, marked.encode_utf16().flat_map(bytes).collect::<Vec<u8>>());
            assert_eq!(desk.answer(line), expected);
        }
    }
}

#[test]
fn a_quote_holds_its_cell_and_never_swallows_a_row() {
    let (desk, case) = (Desk::new(), |name: &str| text(project("tests/data/cases").join(name)));
    let top = "name,splat,wits,occult,traits,notes\n";
    for open in [
        case("open-quote.csv"),
        format!("{top}A,Mage,3,4,Mind 1,\"tall\nB,Mage,3,4,Mind 1,6'2\"\n"),
    ] {
        desk.write("open.csv", open);
        desk.refuses("options --roster open.csv --against Mind", 2, &["line 2", "never closed"]);
    }
    reads_as(
        &case("two-line-note.csv"),
        &format!("{top}A,Sorcerer,3,4,Counterspell Mental Disciplines"),
    );
    for quoted in ["\"Mind 1, Forces 2\"", "“Mind 1, Forces 2”"] {
        reads_as(
            &format!("name, splat, traits, arete\nA, Mage, {quoted}, 3"),
            "name,splat,arete,traits\nA,Mage,3,Mind 1;Forces 2",
        );
    }
}

#[test]
fn a_list_of_powers_reads_alike_however_it_is_written() {
    let roster = |splat: &str, traits: &str| {
        format!("name,splat,wits,occult,arete,willpower,traits\nA,{splat},3,3,3,5,\"{traits}\"")
    };
    for (splat, clean, spellings) in [
        (
            "Mage",
            "Forces 3, Mind 1",
            &[
                "Forces 3 Mind 1",
                "For (3) / Mind: 1",
                "Forces ●●● and Mind ●",
                "3 Forces, 1 Mind",
                "Spheres: Forces - 3 + Mind 1",
            ][..],
        ),
        ("Mage", "Correspondence 2, Prime 3", &["Data 2, Primal Utility 3"]),
        (
            "Vampire",
            "Thaumaturgy 3",
            &[
                "Thaum 3",
                "The Lure of Flames 3",
                "Thaumaturgy (Path of Blood) 3",
                "Weather Control 3",
                "Neptune’s Might: 3",
            ],
        ),
        (
            "Sorcerer",
            "Counterspell Mental Disciplines, Counterspell Pattern Magic",
            &[
                "Counterspells (Mental, Pattern)",
                "Counterspell: Mental; Counterspell: Pattern",
                "Counter Mental, Counterspell Pat",
            ],
        ),
    ] {
        for typed in spellings {
            never_says(&reads_as(&roster(splat, typed), &roster(splat, clean)), &["warning"]);
        }
    }
}

#[test]
fn an_exact_heading_wins_and_a_guess_must_fit_its_cells() {
    let clean = "name,splat,wits,occult,vitae,traits\nA,Vampire,3,3,1,Thaumaturgy 2";
    says(
        &reads_as(
            "name,splat,Type,wits,occult,vitae,Blood,traits\nA,Vampire,Mage,3,3,1,9,Thaumaturgy 2",
            clean,
        ),
        &["\"Type\" and \"Blood\""],
    );
    reads_as(
        "PC,Vamp type,Class,Type,Wit,Occ,Blood Pool,Thaum\nA,x,Elder,Kindred,3,3,1 of 10,2",
        clean,
    );
    reads_as(
        "Character,A\nType,Vampire\nWits,3\nOccult,3\nBlood,1\nDisciplines,Thaumaturgy 2",
        clean,
    );
    let bare = "name,splat,wits,occult,traits\nA,Sorcerer,3,3,Counterspell Pattern Magic";
    let with = |heading: &str, cell: &str| {
        reads_as(&format!("{heading},{}", bare.replace('\n', &format!("\n{cell},"))), bare)
    };
    never_says(&with("Man,Cha,Cou,Con", "1,2,3,4"), &["warning", "Read"]);
    says(&with("WP", "lots"), &["warning", "line 2", "\"WP\" is ignored"]);
    let [typed, clean] = [("MP,Mana pool", "1,2"), ("mana", "1")]
        .map(|(heading, cell)| format!("{heading},{}", bare.replace('\n', &format!("\n{cell},"))));
    says(
        &reads_as(&typed, &clean),
        &["\"MP\" and \"Mana pool\" could each be mana", "Only \"MP\" is read"],
    );
    says(&with("Notes", "Hellfire 2"), &["\"Hellfire 2\" is in the column \"Notes\""]);
}

#[test]
fn a_doubt_is_told_and_only_a_near_miss_is_a_warning() {
    let said = |heading: &str, cell: &str| {
        let desk = Desk::new();
        desk.write("a.csv", format!("name,splat,wits,occult,{heading}\nA,Vampire,3,3,{cell}"));
        run(&desk, "a.csv", "--against Forces").err
    };
    says(&said("traits", "Tha 2"), &["warning", "Thanatosis or Thaumaturgy"]);
    says(&said("traits", "Domnate 2"), &["warning", "\"Dominate\""]);
    says(&said("traits", "Blood 10"), &["warning", "column \"vitae\""]);
    never_says(&said("traits,Avatar", "Fireball,3"), &["warning", "Did you mean"]);
    says(&said("generation", "4"), &["taken as the 4th", "Generation Background"]);
    never_says(&said("generation", "4th"), &["Background"]);
    says(&said("awareness", "3"), &["whole pool", "Awareness Ability"]);
    let roster = |headings: &str, cells: &str| {
        format!("name,splat,wits,occult,traits,{headings}\nA,Vampire,3,3,Thaumaturgy 1,{cells}")
    };
    for (headings, cells) in [
        ("Generation Background,Awareness Ability,Perception", "4,3,2"),
        ("Backgrounds,Abilities,Perception", "Generation 4,Awareness 3,2"),
    ] {
        reads_as(&roster(headings, cells), &roster("generation,awareness", "9,5"));
    }
}

#[test]
fn points_in_hand_and_wounds_are_the_characters_own() {
    let desk = Desk::new();
    desk.write("a.csv", "name,splat,wits,occult,WP,wounds\nA,Vampire,4,4,2/7,-2");
    let rows = desk.rows("options --roster a.csv --against Forces --standing --spell 3");
    let line = "unweave --action vampire-untrained --pool 8 --with wounded=2 --willpower 7 --willpower-points 2 --spell 3";
    close(rows.with("spend", 0).metric("success").number("value"), desk.exact(line, "success"));
    assert!(desk.exact(line, "out_of_resources") > 0.1);
}

#[test]
fn a_workbook_is_read_by_its_headings_and_within_the_limits() {
    let (desk, top) = (Desk::new(), &["Name", "Splat", "Arete", "Spheres"][..]);
    let ask = "options --roster a.xlsx --against Mind";
    let [ash, bo] = ["Ash", "Bo"]
        .map(|name| sheet(&[top, &[name, "Mage", "<c><f>1+2</f><v>3</v></c>", "Mind 1"]]));
    let far = r#"<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>"#;
    desk.write(
        "a.xlsx",
        workbook(&[("Notes", far), ("Blank", &sheet(&[top])), ("PCs", &ash), ("Old", &bo)]),
    );
    let run = desk.run(ask);
    says(&run.out, &["Ash"]);
    says(&run.err, &["only the sheet \"PCs\"", "\"Old\""]);
    for (bytes, words) in [
        (
            workbook(&[("PCs", &sheet(&[top, &["Ash", "Mage", "<c><f>1+2</f></c>"]]))]),
            &["sheet \"PCs\", row 2", "formula"][..],
        ),
        (
            workbook(&[(
                "PCs",
                &sheet(&[top, &["Ash", "Mage", r#"<c t="d"><v>2026-06-07</v></c>"#]]),
            )]),
            &["date", "6 of 7"],
        ),
        (workbook(&[("PCs", &(ash.clone() + &" ".repeat(4 << 20)))]), &["4 MiB", "unpacked"]),
        (
            workbook(&[("PCs", &(ash.clone() + &sheet(&[&["A", "Mage"]]).repeat(10_000)))]),
            &["10,000"],
        ),
        (workbook(&[("Notes", &sheet(&[&["Hello"]]))]), &["headings"]),
        (workbook(&[("PCs", &ash)])[..200].to_vec(), &[".xlsx workbook", "Save it again"]),
        (b"\xd0\xcf\x11\xe0 an old one".to_vec(), &[".xlsx workbook", "Save it again"]),
    ] {
        desk.write("a.xlsx", bytes);
        desk.refuses(ask, 2, words);
    }
}

#[test]
fn ticks_denials_stops_and_numbered_columns_mean_what_they_say() {
    let vampire = |headings: &str, cells: &str| {
        format!("name,splat,wits,occult,{headings}\nA,Vampire,3,2,{cells}\n")
    };
    for (headings, cells, clean, told) in [
        (
            "Abilities,traits",
            "Occult 5,Thaumaturgy 2",
            "Thaumaturgy 2,",
            "Occult 5 under \"Abilities\" is ignored",
        ),
        ("Disciplines", "Thaumaturgy: none", ",", ""),
        ("Disciplines", "\"Thaumaturgy -, Necromancy: n/a\"", ",", ""),
        ("Disciplines", "Thaum. 3", "Thaumaturgy 3,", "Thaum as Thaumaturgy"),
        ("Disciplines", "\"Auspex 2, Thaumaturgy 3.\"", "Thaumaturgy 3,", ""),
        ("Discipline 1,Discipline 2", "Auspex 2,Thaumaturgy 3", "Thaumaturgy 3,", ""),
        (
            "Discipline,Rating",
            "Thaumaturgical Countermagic,3",
            "Thaumaturgical Countermagic 3,",
            "Rating as dots",
        ),
        ("Disciplines", "Thaumaturgical Countermagic", "Thaumaturgical Countermagic 1,", "one dot"),
        (
            "Disciplines",
            "Thaumaturgical Countermagic 2+1",
            "Thaumaturgical Countermagic 2,",
            "\"1 in ",
        ),
        ("traits,Blood", "Thaumaturgy 2,none", "Thaumaturgy 2,0", ""),
        (
            "traits,Blood Pool,Current Blood",
            "Thaumaturgy 2,15,0",
            "Thaumaturgy 2,0",
            "Only \"Current Blood\" is read",
        ),
        ("traits,mana", "Thaumaturgy 2,0", "Thaumaturgy 2,", "mana is not taken as vitae"),
        (
            "traits",
            "Auspex 1\n,,,,Thaumaturgy 3",
            ",",
            "\"Thaumaturgy 3\" is in a row with no name",
        ),
    ] {
        says(&reads_as(&vampire(headings, cells), &vampire("traits,vitae", clean)), &[told]);
    }
    let clean = "name,splat,wits,occult,traits\nA,Sorcerer,3,2,Counterspell Pattern Magic\n";
    reads_as(
        "name,splat,wits,occult,Counterspells\nA,Sorcerer,3,2,\"Mental: no, Pattern: yes\"\n",
        clean,
    );
    reads_as(
        "name,splat,wits,occult,Counterspell Pattern Magic\nA,Sorcerer,3 (Clever),2,x\n",
        clean,
    );
}
