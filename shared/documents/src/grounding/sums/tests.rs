use crate::grounding::matching::Matches;
use crate::grounding::untrained::Untrained;
use crate::grounding::{Index, Query};

const SHOPS: &str = "| Shop | May | June |\n|---|---|---|\n| Quay | 20 | 25 |\n| Mall | 70 | 63 |\n| Park | 30 | 37 |";

fn sums(source: &str, question: &str, claim: &str) -> Vec<super::Sum> {
    let index = Index::new(&[source], &Untrained::FOR_CHECKS);
    let query = Query { question, ..Query::new(claim) };
    Matches::new(&index, &query, &Untrained::FOR_CHECKS).sums(&query)
}

fn shown(source: &str, claim: &str) -> String {
    Vec::from_iter(sums(source, "", claim).into_iter().map(|sum| sum.text)).join("; ")
}

#[test]
fn a_figure_is_worked_out_from_a_table_or_a_text() {
    let cases = [
        (SHOPS, "The shops sold 125 in June.", "25 + 63 + 37 = 125"),
        (SHOPS, "Mall sold 50 more than Quay in May.", "70 − 20 = 50"),
        (SHOPS, "Quay grew by 25%.", "20 → 25 = 25%"),
        (SHOPS, "Mall had 58% of the sales in May.", "70 ÷ (20 + 70 + 30) ≈ 58%"),
        (SHOPS, "In May the mean was 40.", "(20 + 70 + 30) ÷ 3 = 40"),
        ("A ticket costs $12.50.", "Four tickets cost $50.", "Four × $12.50 = $50"),
        (
            "The room is $85 a night, and parking $12.",
            "Three nights and parking are $267.",
            "Three × $85 + $12 = $267",
        ),
        (
            "Shop,Sales\nQuay,1200\nMall,1800\nPark,2400",
            "They sold 5,400.",
            "1200 + 1800 + 2400 = 5,400",
        ),
        ("Shop,Sales\nQuay,10\nMall,30\nPark,40", "The mean is 26.7.", "(10 + 30 + 40) ÷ 3 ≈ 26.7"),
        ("Shop,Sales\nQuay,10\nPark,30\nMall,40", "The mean is 26.7.", "(10 + 30 + 40) ÷ 3 ≈ 26.7"),
        ("Shop,Sales\nQuay,10\nMall,32\nTotal,42", "The mean is 21.", "(10 + 32) ÷ 2 = 21"),
        ("Shop,Profit\nQuay,100\nMall,-40", "Together they made 60.", "100 + -40 = 60"),
        ("The coat is £80, with 15% off today.", "Today it is £68.", "£80 − 15% = £68"),
        ("The trail is 10 miles long.", "It is about 16 km.", "10 miles ≈ 16 km"),
        ("The run is 5 km long.", "It is about 3 miles.", "5 km ≈ 3 miles"),
        ("A guide costs $20 an hour.", "So 8 hours cost $160.", "8 hours × $20 = $160"),
        (
            "Plan,Price per month\nSolo,$8\nTeam,$30",
            "Solo is $48 for six months.",
            "six months × $8 = $48",
        ),
        ("Bake at 200 °C.", "Bake at 392°F.", "200 °C = 392°F"),
        ("Open from 9 am to 5:30 pm.", "It is open for 8.5 hours.", "5:30 pm − 9 am = 8.5 hours"),
        (
            "Miete: 1.200 €. Strom: 85,50 €.",
            "Das sind 1.285,50 €.",
            "1.200 € + 85,50 € = 1.285,50 €",
        ),
    ];
    for (source, claim, expected) in cases {
        assert_eq!(shown(source, claim), expected);
    }
}

#[test]
fn a_wrong_figure_a_given_one_and_a_year_have_no_sum() {
    let cases = [
        (SHOPS, "The shops sold 131 in June."),
        (SHOPS, "Mall sold 63 in June."),
        ("It was built in 1871, and has 90 steps.", "It was built in 1781."),
        ("It weighs 5 kg and costs $20.", "It weighs 25 kg."),
        ("Shop,Faults\nQuay,0\nMall,0", "Faults rose by 40%."),
        ("There are 3 rooms.", "At $20 each, the rooms cost $60."),
        ("It costs $100, and delivery €50.", "That makes $150."),
        ("Take 2 kg and 500 g.", "That makes 502."),
        ("It opened in 2015 and shut in 2020.", "It lasted 5 months."),
        ("A clip may last 90 minutes.", "A clip may last two hours."),
        ("A tablet has 250 mg. Take one every eight hours.", "That is 2,000 mg a day."),
        ("A boat costs $20 a day.", "So 3 weeks cost $60."),
        ("The class has 40 pupils.", "Of those 30 passed, which is 75%."),
    ];
    for (source, claim) in cases {
        assert_eq!(shown(source, claim), "", "{claim}");
    }
}

#[test]
fn the_total_of_one_column_is_not_offered_for_another() {
    assert_eq!(shown(SHOPS, "The shops sold 120 in May."), "20 + 70 + 30 = 120");
    assert_eq!(shown(SHOPS, "The shops sold 120 in June."), "");
}

#[test]
fn a_model_is_told_what_each_operand_is_of() {
    let sum = sums(SHOPS, "", "The shops sold 120 in spring.").remove(0);
    assert_eq!(sum.labelled, "20 (Quay May) + 70 (Mall May) + 30 (Park May) = 120");
}

#[test]
fn a_total_takes_every_row_of_a_long_table_and_a_count_may_come_from_the_question() {
    let rows = String::from_iter((1..=300).map(|row| format!("Depot {row},{}\n", 1000 + row)));
    let table = format!("Depot,Crates\n{rows}");
    assert_eq!(shown(&table, "They have 345,150 crates."), "1001 + 1002 + … + 1300 = 345,150");
    let sum = sums("A night costs 90 euros.", "And for 3 nights?", "270 euros.").remove(0);
    assert_eq!(sum.text, "3 × 90 euros = 270 euros");
    assert!(sums("We sell tickets.", "As one is $20, what do 3 cost?", "$60.").is_empty());
}

#[test]
fn a_figure_is_loose_only_if_no_form_of_it_is_known() {
    let known = "On 2025-05-03 at 17:00, twelve guests paid 1.200 €.";
    assert!(!super::has_loose_figure(
        "On 3 May 2025 at 5 pm, all 12 paid €1,200 for two rooms.",
        known
    ));
    assert!(super::has_loose_figure("They paid €1,250.", known));
    assert!(super::has_loose_figure(
        "They stayed for two hours.",
        "Two guests stayed in room 4.2."
    ));
    assert!(!super::has_loose_figure("They stayed for two hours.", "They stayed 2 h."));
}
