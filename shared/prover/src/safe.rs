//! Words that are known to be safe to reason with. One that is not listed here can be carried along
//! in a proof, and is never left out, added or taken in one of its senses.

/// Adjectives and participles that leave their noun true: a red car is a car. So does one that
/// WordNet has as a shade of one of them: "crimson", "gigantic".
pub const ADJECTIVES: &[&str] = &[
    "acoustic", "adult", "ambitious", "ancient", "angry", "annual", "bad", "baked", "bald",
    "barefoot", "barking", "bearded", "beautiful", "beige", "big", "bitter", "black", "blind",
    "blond", "blonde", "blue", "boiled", "brave", "bright", "broken", "brown", "busy", "calm",
    "careful", "cheap", "cheerful", "chopped", "chubby", "clean", "clever", "closed", "cloudy",
    "cold", "colored", "colorful", "coloured", "colourful", "comfortable", "common", "competent",
    "cooked", "cool", "cracked", "crowded", "crying", "curious", "cute", "daily", "damaged",
    "dangerous", "dark", "deaf", "deep", "delicious", "different", "difficult", "dirty", "distant",
    "dry", "dull", "dusty", "dyed", "eastern", "easy", "elderly", "electric", "elegant", "empty",
    "excellent", "excited", "expensive", "experienced", "famous", "fancy", "fast", "fat", "female",
    "fierce", "fine", "flat", "fluffy", "foggy", "foreign", "fresh", "fried", "friendly", "frozen",
    "full", "furry", "gentle", "genuine", "giant", "good", "grand", "grassy", "gray", "great",
    "green", "grey", "hairy", "handsome", "happy", "hard", "healthy", "heavy", "hidden", "high",
    "honest", "hot", "huge", "hungry", "icy", "ill", "important", "indoor", "injured",
    "interesting", "international", "kind", "large", "laughing", "lazy", "leading", "light",
    "little", "local", "lone", "lonely", "long", "lost", "loud", "lovely", "low", "major", "male",
    "married", "massive", "minor", "missing", "modern", "modest", "muddy", "naked", "narrow",
    "national", "nearby", "nervous", "new", "nice", "noisy", "northern", "nude", "old", "open",
    "orange", "other", "outdoor", "painted", "pale", "patient", "paved", "pink", "plain",
    "playful", "polite", "poor", "popular", "powerful", "pregnant", "pretty", "private",
    "professional", "proud", "public", "purple", "quick", "quiet", "rainy", "rare", "raw",
    "recent", "red", "rich", "ripe", "rocky", "rough", "round", "rude", "running", "rural",
    "rusty", "sad", "sandy", "serious", "shallow", "sharp", "shiny", "shirtless", "short", "shy",
    "sick", "simple", "single", "skilful", "skillful", "skinny", "sleeping", "sliced", "slim",
    "slow", "small", "smart", "smiling", "smooth", "snowy", "soft", "sour", "southern", "special",
    "spicy", "spotted", "square", "steep", "stolen", "strange", "striped", "strong", "successful",
    "sudden", "sunny", "sweet", "talented", "tall", "tan", "tasty", "teenage", "thick", "thin",
    "thirsty", "tiny", "tired", "trained", "ugly", "unusual", "urban", "used", "useful",
    "valuable", "warm", "weak", "wealthy", "western", "wet", "white", "wide", "wild", "windy",
    "wise", "wounded", "yellow", "young",
];

/// The same, but for a noun that is often imitated: a wooden chair is a chair, and a wooden horse no horse.
pub const MATERIALS: &[&str] = &[
    "bamboo", "concrete", "glass", "golden", "leather", "metal", "metallic", "plastic", "rubber",
    "silver", "steel", "stone", "wooden", "woolen", "woollen",
];

/// The classes of those nouns, in WordNet.
pub const IMITATED: &[&str] = &["body part", "fruit", "money", "organism", "vehicle", "weapon"];

/// Classes of nouns that only say of what, for what or from where the next noun is: a tennis ball.
pub const CLASSIFYING: &[&str] = &[
    "animal",
    "body of water",
    "body part",
    "container",
    "conveyance",
    "covering",
    "device",
    "earth",
    "equipment",
    "food",
    "game",
    "geological formation",
    "location",
    "plant",
    "precipitation",
    "sport",
    "structure",
    "surface",
    "time period",
];

/// Adverbs that say how, where or when, and leave their verb true. So does one in “-ly” made from [`ADJECTIVES`].
pub const ADVERBS: &[&str] = &[
    "abroad",
    "abruptly",
    "absently",
    "again",
    "aimlessly",
    "alone",
    "already",
    "athletically",
    "attentively",
    "away",
    "cautiously",
    "certainly",
    "clearly",
    "clumsily",
    "comfortably",
    "definitely",
    "downstairs",
    "eagerly",
    "early",
    "energetically",
    "enthusiastically",
    "fast",
    "fearfully",
    "fearlessly",
    "fervently",
    "fiercely",
    "frantically",
    "freely",
    "furiously",
    "gently",
    "gracefully",
    "greedily",
    "hard",
    "hastily",
    "heartily",
    "here",
    "high",
    "home",
    "hurriedly",
    "indoors",
    "inside",
    "intently",
    "joyfully",
    "late",
    "later",
    "mindlessly",
    "nearby",
    "neatly",
    "now",
    "obviously",
    "outdoors",
    "outside",
    "passionately",
    "peacefully",
    "pleasantly",
    "precisely",
    "rapidly",
    "really",
    "recently",
    "recklessly",
    "repeatedly",
    "silently",
    "soon",
    "speedily",
    "steadily",
    "still",
    "stupidly",
    "swiftly",
    "there",
    "tightly",
    "tirelessly",
    "today",
    "tonight",
    "twice",
    "upstairs",
    "vigorously",
    "violently",
    "voraciously",
    "well",
    "yesterday",
];

/// Adverbs in “-ly” that do not say how, whatever they are made from.
pub const NOT_OF_MANNER: &[&str] = &[
    "commonly", "doubtfully", "dubiously", "erroneously", "hardly", "highly", "hopefully",
    "largely", "locally", "necessarily", "ordinarily", "previously", "primarily", "publicly",
    "rarely", "roughly", "seemingly", "shortly", "simply", "temporarily", "unsuccessfully",
    "widely",
];

/// Particles that only give a direction, in the description of a scene.
pub const DIRECTIONS: &[&str] = &[
    "along", "around", "back", "by", "down", "forward", "in", "off", "on", "out", "over", "past",
    "together", "up",
];

/// Words that leave an adjective true.
pub const INTENSIFIERS: &[&str] = &[
    "bright", "completely", "dark", "deeply", "extremely", "highly", "light", "pale", "quite",
    "rather", "really", "totally", "very",
];

/// Prepositions of place, path, company and instrument.
pub const LINKS: &[&str] = &[
    "above", "across", "against", "along", "alongside", "amid", "among", "around", "at",
    "away from", "behind", "below", "beneath", "beside", "between", "by", "close to", "down from",
    "down", "during", "far from", "for", "from", "in front of", "in", "inside of", "inside",
    "into", "near", "next to", "of", "off of", "off", "on top of", "on", "onto", "out of", "out",
    "outside of", "outside", "over", "past", "through", "to", "toward", "towards", "under",
    "underneath", "up", "upon", "with", "within",
];

/// Conjunctions that leave the main clause true.
pub const CONJUNCTIONS: &[&str] = &["although", "because", "though", "whereas"];

/// The same, where the main clause tells of something that happened or is happening.
pub const OF_TIME: &[&str] = &["after", "before", "since", "when", "while"];

/// Nouns for a real setting that WordNet does not class as physical.
pub const SETTINGS: &[&str] = &[
    "afternoon", "background", "crowd", "day", "distance", "edge", "evening", "front", "group",
    "middle", "midnight", "morning", "music", "night", "noon", "party", "people", "race", "side",
    "time", "weekend",
];

/// Classes of nouns in which something can be so without being so: a novel, a theory, a picture.
pub const FRAMES: &[&str] = &["cognition", "communication", "creation"];

/// Those whose subject need not exist: a statue of a dragon.
pub const DEPICTIONS: &[&str] = &["art", "image", "representation"];

/// Verbs that mean the same without their object: to eat soup is to eat.
pub const OPTIONAL_OBJECT: &[&str] = &[
    "bake", "box", "chew", "climb", "cook", "dance", "draw", "drink", "drive", "eat", "hunt",
    "iron", "juggle", "kick", "knit", "paint", "play", "read", "recite", "ride", "saw", "sew",
    "sing", "smoke", "study", "surf", "sweep", "teach", "type", "wash", "whistle", "win", "write",
];

/// Other verbs whose bare object is some of a kind, and not the whole kind: “has cats”, as against “likes cats”.
pub const OF_PARTICULARS: &[&str] = &[
    "buy", "carry", "contain", "have", "hold", "make", "own", "see", "sell", "spend", "use", "wear",
];

/// Verbs that are true of each member of a group that they are true of.
pub const DISTRIBUTIVE: &[&str] = &[
    "arrive", "attend", "believe", "call", "come", "cry", "dance", "die", "go", "hear", "help",
    "know", "laugh", "leave", "like", "live", "love", "read", "resign", "run", "see", "sign",
    "sing", "sit", "sleep", "smile", "smoke", "speak", "stand", "swim", "thank", "travel", "visit",
    "wait", "walk", "want", "watch", "work",
];
