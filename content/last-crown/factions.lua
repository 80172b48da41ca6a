-- Pilgrims have no faction, so they are neutral to all.
faction "crown" { foes = { "trojans", "romans", "wild" } }
faction "guards" { friends = { "crown" }, foes = { "trojans", "romans", "wild" } }
faction "trojans" { foes = { "romans", "crown", "wild" } }
faction "romans" { foes = { "trojans", "crown", "wild" } }
faction "wild" { foes = { "trojans", "romans", "crown" } }
