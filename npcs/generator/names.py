"""A name is a given name, then a surname in two halves."""

GIVEN = (
    "Abel", "Adela", "Agnes", "Alaric", "Amabel", "Ansa", "Arlo", "Aveline", "Bartle", "Basil",
    "Beatrix", "Benno", "Bertil", "Bran", "Brida", "Bruna", "Cass", "Cedric", "Clemence", "Col",
    "Conrad", "Dagny", "Davit", "Delia", "Dunstan", "Ebba", "Edric", "Elke", "Emeric", "Enid",
    "Esme", "Eudo", "Faye", "Ferris", "Frida", "Fulk", "Gisela", "Godric", "Greta", "Gwil", "Hamon",
    "Hedda", "Hilde", "Hob", "Ida", "Idris", "Ilse", "Ingram", "Isaut", "Jocelin", "Joss", "Jutta",
    "Kemal", "Kit", "Lambert", "Leof", "Linnet", "Lorcan", "Mabel", "Maddoc", "Marit", "Milo",
    "Mirela", "Nadia", "Nesta", "Niall", "Noll", "Odile", "Osric", "Ottla", "Perrin", "Petra",
    "Quentin", "Rafe", "Renna", "Rolf", "Runa", "Sanna", "Sefa", "Sigrun", "Silas", "Sunniva",
    "Tancred", "Thea", "Tibalt", "Ulla", "Ulric", "Una", "Vesna", "Vidal", "Wat", "Wenna", "Wilmot",
    "Yara", "Yves", "Zofia",
)  # fmt: skip
STEMS = (
    "Alder", "Amber", "Barley", "Bell", "Birch", "Black", "Bram", "Broad", "Cald", "Chalk", "Clay",
    "Cold", "Copper", "Crow", "Dun", "Elder", "Fair", "Fal", "Fern", "Fox", "Gold", "Gorse", "Grey",
    "Hart", "Hawk", "Hazel", "Holly", "Iron", "Kettle", "Lang", "Lark", "Mal", "Marsh", "Mill",
    "Moss", "Nor", "Oak", "Otter", "Penny", "Quarren", "Raven", "Red", "Rush", "Sedge", "Stan",
    "Tall", "Thistle", "Under", "Wil", "Wren",
)  # fmt: skip
ENDINGS = (
    "bank", "barrow", "beck", "bridge", "brook", "by", "combe", "cote", "croft", "dale", "den",
    "field", "ford", "gate", "grave", "hall", "ham", "hurst", "lock", "low", "mere", "more", "pole",
    "ridge", "shaw", "stead", "thorpe", "ton", "water", "well", "wick", "wood", "worth",
)  # fmt: skip

SHINOBI_GIVEN = (
    "Aiko", "Akane", "Asuka", "Ayame", "Botan", "Chiyo", "Daichi", "Eiji", "Emi", "Fumi", "Genta",
    "Goro", "Hana", "Haruki", "Hayate", "Hideo", "Hotaru", "Isamu", "Izumi", "Jiro", "Junko",
    "Kaede", "Kaito", "Kasumi", "Kenzo", "Kiku", "Kohaku", "Makoto", "Mariko", "Michi", "Minoru",
    "Nao", "Noboru", "Nozomi", "Osamu", "Raiden", "Ran", "Reiko", "Ren", "Rokuro", "Sachi",
    "Satsuki", "Shin", "Shizu", "Sora", "Suzu", "Takeshi", "Tamaki", "Tetsu", "Tomoe", "Ume",
    "Wakana", "Yori", "Yuki", "Yutaka", "Zenji",
)  # fmt: skip
SHINOBI_STEMS = (
    "Aka", "Ao", "Asa", "Fuji", "Furu", "Hira", "Hoshi", "Ishi", "Iwa", "Kane", "Kita", "Kuro",
    "Matsu", "Mizu", "Mori", "Naga", "Naka", "Nishi", "Oka", "Shira", "Sugi", "Taka", "Take",
    "Yoshi",
)  # fmt: skip
SHINOBI_ENDINGS = (
    "bayashi", "da", "gawa", "guchi", "hara", "hashi", "i", "kami", "ki", "moto", "mura", "no",
    "saki", "sawa", "shima", "tani", "yama",
)  # fmt: skip

WESTERN = (GIVEN, STEMS, ENDINGS)
BY_SHEET = {"shinobi": (SHINOBI_GIVEN, SHINOBI_STEMS, SHINOBI_ENDINGS)}
