//! Nouns with several senses in WordNet, of which a speaker who says no more means the plain one.
//! "Mouse", "crane" and "python" are not such nouns.

pub const PLAIN_NOUNS: &[&str] = &[
    // Animals
    "alligator", "ant", "baboon", "bee", "beetle", "bird", "boa", "buffalo", "butterfly", "camel",
    "canary", "carp", "cat", "catfish", "cheetah", "chicken", "cod", "cow", "crab", "crocodile",
    "crow", "dalmatian", "deer", "dolphin", "donkey", "dove", "dragonfly", "duck", "eagle", "eel",
    "elephant", "falcon", "ferret", "finch", "fox", "frog", "giraffe", "goat", "goose", "gorilla",
    "gull", "hamster", "hare", "hawk", "hen", "herring", "hornet", "hound", "kitten", "lamb",
    "leopard", "lion", "lizard", "lobster", "mare", "monkey", "moth", "mule", "octopus", "ostrich",
    "otter", "owl", "oyster", "panda", "panther", "parrot", "peacock", "pheasant", "pig", "pigeon",
    "pony", "puppy", "quail", "rabbit", "rat", "raven", "robin", "salmon", "sardine", "shark",
    "sheep", "shrimp", "skunk", "snail", "snake", "sparrow", "spider", "squid", "squirrel", "swan",
    "tiger", "toad", "trout", "tuna", "turtle", "wasp", "weasel", "whale", "wolf", "zebra",
    // Plants
    "beech", "birch", "cactus", "cedar", "chestnut", "cypress", "daffodil", "daisy", "elm", "fir",
    "lily", "magnolia", "maple", "oak", "orchid", "pine", "poplar", "poppy", "rose", "spruce",
    "sunflower", "sycamore", "tulip", "violet", "willow", // Food and drink
    "almond", "apple", "apricot", "artichoke", "asparagus", "avocado", "bacon", "banana", "bean",
    "beef", "beet", "blueberry", "bread", "broccoli", "burger", "butter", "cabbage", "cake",
    "cantaloupe", "carrot", "cauliflower", "celery", "cheese", "cherry", "cider", "coconut",
    "coffee", "corn", "cranberry", "cucumber", "eggplant", "fig", "garlic", "grape", "grapefruit",
    "ham", "honey", "kale", "leek", "lemon", "lentil", "lettuce", "lime", "mango", "meat", "melon",
    "milk", "mushroom", "noodle", "olive", "onion", "papaya", "pasta", "pea", "peach", "peanut",
    "pear", "pie", "pineapple", "plum", "pork", "potato", "pumpkin", "radish", "raspberry", "rice",
    "salad", "sausage", "soup", "spinach", "strawberry", "tea", "tomato", "turnip", "walnut",
    "watermelon", "wine", "yam", "yogurt", // Things that are made
    "ambulance", "axe", "banjo", "basketball", "bike", "blouse", "boat", "boot", "bowl",
    "bracelet", "bus", "cabin", "canoe", "cello", "clarinet", "coat", "cottage", "couch", "dagger",
    "desk", "doll", "drum", "ferry", "flute", "football", "glove", "hammer", "harp", "hat",
    "hatchet", "hospital", "jacket", "jeep", "kayak", "knife", "limousine", "necklace", "novel",
    "piano", "pistol", "revolver", "rifle", "sandal", "saxophone", "scarf", "scooter",
    "screwdriver", "sedan", "shovel", "skirt", "sneaker", "sofa", "spear", "sweater", "sword",
    "taxi", "tractor", "trombone", "truck", "trumpet", "van", "violin", "volleyball", "wrench",
    "yacht", // Others
    "boulder", "jazz", "kid", "lady", "lake", "ocean", "pond", "reggae", "sea", "street",
];
