//! How long the page's main thread is kept busy, while the model loads and a large corpus is judged.

use tests::{Browser, Page, Shell};

use crate::report;

const PAIRS: usize = 10_000;

pub fn run() {
    let shell = Shell::connected();
    let row = |n: usize| {
        format!(
            "The ferry carried {n} cars.,It carried {} cars.,{}\n",
            n + n % 2,
            ["yes", "no"][n % 2]
        )
    };
    shell.write(
        "pairs.csv",
        format!("premise,hypothesis,label\n{}", String::from_iter((0..PAIRS).map(row))),
    );
    let server = shell.serve(&[]);
    let page = Page { browser: Browser::alone() };
    page.browser.preload(
        "window.tasks = [];
         new PerformanceObserver((list) => tasks.push(...list.getEntries())).observe({type: 'longtask'});",
    );
    let long_tasks = |during: &str| {
        let times: Vec<f64> = page.browser.evaluate("tasks.splice(0).map((task) => task.duration)");
        println!("  {during}: {times:?}");
    };
    println!("Tasks of over 50 ms on the page's main thread, in ms");
    page.visit(&server.url);
    long_tasks("as the page starts");
    page.settle();
    page.unfold("inside");
    page.browser.click("#measure");
    page.browser.wait_for("$('#measure').disabled");
    long_tasks("as the model loads, answers, and weighs each word");
    page.unfold("corpus");
    page.browser.press_keys("#corpus-file", shell.path("pairs.csv").to_str().unwrap());
    page.browser.wait_for("$('#listing li')");
    let frames: Vec<f64> = page.browser.evaluate(
        "(async () => {
            const [times, frame] = [[], () => new Promise(requestAnimationFrame)];
            $('#listing').scrollIntoView();
            for (let last = await frame(); times.length < 300; last += times.at(-1)) {
                $('#listing').scrollTop = 10 * (times.length % 100);
                times.push(await frame() - last);
            }
            return times;
        })()",
    );
    while !page.browser.text("#judged").contains(&format!("{PAIRS} of")) {
        std::thread::sleep(std::time::Duration::from_secs(1));
    }
    long_tasks(&format!("as {PAIRS} pairs are judged"));
    println!("Scrolling them meanwhile, in ms: median (quartiles) of {} frames", frames.len());
    report("a frame", &frames);
}
