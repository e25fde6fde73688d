//! Pairs to click, each showing where some method is strong or weak.

pub struct Example {
    pub title: &'static str,
    pub premise: &'static str,
    pub hypothesis: &'static str,
}

pub const EXAMPLES: &[Example] = &[
    Example {
        title: "A summary",
        premise: "After 12 years of repairs, the lighthouse on the north cape reopened to visitors last spring.",
        hypothesis: "The lighthouse on the north cape was repaired.",
    },
    Example {
        title: "A changed number",
        premise: "The night ferry carried 40 cars and 310 passengers across the strait.",
        hypothesis: "The night ferry carried 400 cars.",
    },
    Example {
        title: "Other words",
        premise: "A violinist is busking outside the station.",
        hypothesis: "Someone plays music in public.",
    },
    Example {
        title: "Swapped roles",
        premise: "The farmer's dog chased the postman down the lane.",
        hypothesis: "The postman chased the farmer's dog down the lane.",
    },
    Example {
        title: "A negation",
        premise: "The council did not approve the plan for a new bridge.",
        hypothesis: "The council approved the plan for a new bridge.",
    },
    Example {
        title: "A proof",
        premise: "Nobody fed an animal in the park.",
        hypothesis: "No child fed a young squirrel in the park.",
    },
    Example {
        title: "An added claim",
        premise: "Marta bought a bicycle.",
        hypothesis: "Marta bought a red bicycle for her younger brother.",
    },
];
