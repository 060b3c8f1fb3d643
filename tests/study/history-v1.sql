-- A history of schema version 1, with made-up runs. Every release must open it. Never edit it.
PRAGMA application_id = 1852599911;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE dimensions (
    scoring INTEGER NOT NULL REFERENCES scorings,
    key TEXT NOT NULL,
    weight REAL NOT NULL,
    errors INTEGER NOT NULL,
    length NUMERIC NOT NULL,
    score REAL,
    counted INTEGER NOT NULL,
    PRIMARY KEY (scoring, key)
);
INSERT INTO "dimensions" VALUES(1,'terms',30.0,0,2,100.0,1);
INSERT INTO "dimensions" VALUES(1,'attribution',25.0,0,10,100.0,1);
INSERT INTO "dimensions" VALUES(1,'figures',20.0,0,1,100.0,1);
INSERT INTO "dimensions" VALUES(1,'readability',15.0,1,1,80.0,1);
INSERT INTO "dimensions" VALUES(1,'wer',10.0,0,10,100.0,1);
INSERT INTO "dimensions" VALUES(2,'terms',30.0,2,2,0.0,1);
INSERT INTO "dimensions" VALUES(2,'attribution',25.0,0,10,100.0,1);
INSERT INTO "dimensions" VALUES(2,'figures',20.0,0,1,100.0,1);
INSERT INTO "dimensions" VALUES(2,'readability',15.0,0,0,NULL,0);
INSERT INTO "dimensions" VALUES(2,'wer',10.0,2,10,80.0,1);
CREATE TABLE documents (
    sha256 TEXT PRIMARY KEY,
    content TEXT NOT NULL
);
INSERT INTO "documents" VALUES('097e5fe2ffd62c903c455c71bf7c75a98dd020bc57f9e69b42a382da9281f811','{"format":"stm","ignored":[],"in_reference":false,"segments":[{"choices":[],"end":30.0,"id":null,"session":"m","speaker":"Lan","start":0.0,"text":"Tuấn không ký hợp đồng","words":[]},{"choices":[],"end":60.0,"id":null,"session":"m","speaker":"Minh","start":31.0,"text":"giá tăng mười phần trăm","words":[]}]}');
INSERT INTO "documents" VALUES('f524db69932d8a54096864d34f07c1c509b0ce20d0b0308a2144c3867f5428ce','{"format":"stm","ignored":[],"in_reference":false,"segments":[{"choices":[],"end":30.0,"id":null,"session":"m","speaker":"Lan","start":0.0,"text":"Tuấn không ký hợp đồng","words":[]},{"choices":[],"end":60.0,"id":null,"session":"m","speaker":"Minh","start":31.0,"text":"giá tăng 10%","words":[]}]}');
INSERT INTO "documents" VALUES('3a86e843bbd1153c0b7b16f96fec7b26eb9867511b9b355ed2a1bc7056d4ff0a','[["Tuấn"]]');
INSERT INTO "documents" VALUES('1a0f68673a9dfcfb4d612f3bcd625328bb61284b3dd3aa0aab34da18efbeddf9','# A normlang policy. Pass it with --policy FILE.
format = 1

# Mend the encoding: NFC, invisible and look-alike characters.
repair = true

# Fold accepted spellings: hoà and hòa, kĩ and kỹ, ๆ.
spelling = true

# Drop listed non-speech tags, such as [noise].
tags = true

# Read out numbers, dates, units and abbreviations.
written_forms = true

# Ignore letter case.
case = true

# Drop punctuation.
punctuation = true

# Fold regional words inside a number: hai ngàn.
number_words = true

# Drop fillers, such as ờ and เอ่อ.
fillers = true

# Cut a script without spaces into words; else cut at spaces.
segment = true

# Accept any valid reading of a form, not only the default.
matching = true

# Cut Thai output where the reference is cut; false segments each side alone.
reference_boundaries = true

# More fillers, such as ["thì là"].
extra_fillers = []

# Spellings that count as the same, such as [["Philippines", "Phi-líp-pin"]].
equivalents = []
');
INSERT INTO "documents" VALUES('5309a77146a4fdd3ef5d56bad3e9dc5a2449f33c801c7fcd9147d4566eab6a7f','{"format":"stm","ignored":[],"in_reference":false,"segments":[{"choices":[],"end":30.0,"id":null,"session":"m","speaker":"Lan","start":0.0,"text":"Tuân ký hợp đồng","words":[]},{"choices":[],"end":60.0,"id":null,"session":"m","speaker":"Minh","start":31.0,"text":"giá tăng mười phần trăm","words":[]}]}');
CREATE TABLE runs (
    id INTEGER PRIMARY KEY,
    saved_at TEXT NOT NULL,
    study TEXT NOT NULL,
    lang TEXT NOT NULL,
    system TEXT NOT NULL,
    model TEXT,
    date TEXT,
    diarization INTEGER,
    keyword_biasing INTEGER,
    chunking TEXT,
    audio_sha256 TEXT,
    processing_seconds REAL,
    reference TEXT NOT NULL REFERENCES documents,
    reference_source TEXT,
    hypothesis TEXT NOT NULL REFERENCES documents,
    terms TEXT REFERENCES documents,
    policy TEXT NOT NULL REFERENCES documents,
    unit TEXT,
    collar REAL NOT NULL,
    der_collar REAL NOT NULL,
    withdrawn INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "runs" VALUES(1,'2027-01-04T12:05:44+00:00','Fixture','vi','x','x-1','2025-01-15',1,0,'none','abababababababababababababababababababababababababababababababab',3.0,'097e5fe2ffd62c903c455c71bf7c75a98dd020bc57f9e69b42a382da9281f811','f41e2ed70b1297f8f94c53e270deb780edee58650fc51f2e73dbdfc253fa89f5','f524db69932d8a54096864d34f07c1c509b0ce20d0b0308a2144c3867f5428ce','3a86e843bbd1153c0b7b16f96fec7b26eb9867511b9b355ed2a1bc7056d4ff0a','1a0f68673a9dfcfb4d612f3bcd625328bb61284b3dd3aa0aab34da18efbeddf9',NULL,5.0,0.0,0);
INSERT INTO "runs" VALUES(2,'2027-01-04T12:05:45+00:00','Fixture','vi','x','x-2','2025-04-15',1,0,'none','abababababababababababababababababababababababababababababababab',3.0,'097e5fe2ffd62c903c455c71bf7c75a98dd020bc57f9e69b42a382da9281f811','f41e2ed70b1297f8f94c53e270deb780edee58650fc51f2e73dbdfc253fa89f5','5309a77146a4fdd3ef5d56bad3e9dc5a2449f33c801c7fcd9147d4566eab6a7f','3a86e843bbd1153c0b7b16f96fec7b26eb9867511b9b355ed2a1bc7056d4ff0a','1a0f68673a9dfcfb4d612f3bcd625328bb61284b3dd3aa0aab34da18efbeddf9',NULL,5.0,0.0,0);
CREATE TABLE scorings (
    id INTEGER PRIMARY KEY,
    run INTEGER NOT NULL REFERENCES runs,
    saved_at TEXT NOT NULL,
    signature TEXT NOT NULL,
    critical INTEGER NOT NULL,
    worst_marks REAL NOT NULL,
    readers INTEGER NOT NULL
);
INSERT INTO "scorings" VALUES(1,1,'2027-01-04T12:05:44+00:00','normlang:0.1.0|lang:vi|tok:spaces|policy:default-d990ff84|rules:16e85905|terms:a7fca04a|collar:5|der-collar:0',0,5.0,1);
INSERT INTO "scorings" VALUES(2,2,'2027-01-04T12:05:45+00:00','normlang:0.1.0|lang:vi|tok:spaces|policy:default-d990ff84|rules:16e85905|terms:a7fca04a|collar:5|der-collar:0',2,5.0,0);
COMMIT;
