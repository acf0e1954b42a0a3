BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0015');
CREATE TABLE bee_build_puzzles (
	build_id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	letters TEXT NOT NULL, 
	hive BIGINT NOT NULL, 
	centre_mask BIGINT NOT NULL, 
	answer_count INTEGER NOT NULL, 
	pangram_count INTEGER NOT NULL, 
	points INTEGER NOT NULL, 
	CONSTRAINT pk_bee_build_puzzles PRIMARY KEY (build_id, name)
)
 WITHOUT ROWID

;
INSERT INTO "bee_build_puzzles" VALUES(1,'aeglmpx','aeglmpx',8427601,1,3,1,17);
INSERT INTO "bee_build_puzzles" VALUES(1,'eglmpxa','aeglmpx',8427601,16,3,1,17);
INSERT INTO "bee_build_puzzles" VALUES(1,'glmpxae','aeglmpx',8427601,64,2,1,16);
INSERT INTO "bee_build_puzzles" VALUES(1,'lmpxaeg','aeglmpx',8427601,2048,2,1,16);
INSERT INTO "bee_build_puzzles" VALUES(1,'mpxaegl','aeglmpx',8427601,4096,2,1,16);
INSERT INTO "bee_build_puzzles" VALUES(1,'pxaeglm','aeglmpx',8427601,32768,2,1,16);
INSERT INTO "bee_build_puzzles" VALUES(1,'xaeglmp','aeglmpx',8427601,8388608,1,1,15);
CREATE TABLE bee_build_words (
	build_id INTEGER NOT NULL, 
	mask BIGINT NOT NULL, 
	word TEXT NOT NULL, 
	points INTEGER NOT NULL, 
	is_pangram BOOLEAN NOT NULL, 
	puzzle_count INTEGER NOT NULL, 
	CONSTRAINT pk_bee_build_words PRIMARY KEY (build_id, mask, word)
)
 WITHOUT ROWID

;
INSERT INTO "bee_build_words" VALUES(1,4177,'game',1,0,4);
INSERT INTO "bee_build_words" VALUES(1,34833,'plea',1,0,4);
INSERT INTO "bee_build_words" VALUES(1,8427601,'megaplex',15,1,7);
CREATE TABLE bee_builds (
	id INTEGER NOT NULL, 
	word_list_id INTEGER NOT NULL, 
	rules TEXT NOT NULL, 
	size INTEGER NOT NULL, 
	puzzle_count INTEGER NOT NULL, 
	answer_count BIGINT NOT NULL, 
	points BIGINT NOT NULL, 
	CONSTRAINT pk_bee_builds PRIMARY KEY (id), 
	CONSTRAINT uq_bee_builds_word_list_id_rules_size UNIQUE (word_list_id, rules, size), 
	CONSTRAINT fk_bee_builds_word_list_id FOREIGN KEY(word_list_id) REFERENCES word_lists (id)
);
INSERT INTO "bee_builds" VALUES(1,1,'online',7,7,15,113);
CREATE TABLE bee_history (
	day DATE_TEXT NOT NULL, 
	name TEXT NOT NULL, 
	centre TEXT NOT NULL, 
	letters TEXT NOT NULL, 
	answer_count INTEGER NOT NULL, 
	pangram_count INTEGER NOT NULL, 
	points INTEGER NOT NULL, 
	CONSTRAINT pk_bee_history PRIMARY KEY (day)
);
INSERT INTO "bee_history" VALUES('2024-05-11','glmpxae','g','aeglmpx',2,1,16);
INSERT INTO "bee_history" VALUES('2024-05-12','glmpxae','g','aeglmpx',1,1,15);
CREATE TABLE bee_history_answers (
	day DATE_TEXT NOT NULL, 
	word TEXT NOT NULL, 
	points INTEGER NOT NULL, 
	is_pangram BOOLEAN NOT NULL, 
	CONSTRAINT pk_bee_history_answers PRIMARY KEY (day, word)
)
 WITHOUT ROWID

;
INSERT INTO "bee_history_answers" VALUES('2024-05-11','game',1,0);
INSERT INTO "bee_history_answers" VALUES('2024-05-11','megaplex',15,1);
INSERT INTO "bee_history_answers" VALUES('2024-05-12','megaplex',15,1);
CREATE TABLE bee_links (
	word_list_id INTEGER NOT NULL, 
	size INTEGER NOT NULL, 
	hive BIGINT NOT NULL, 
	mask BIGINT NOT NULL, 
	CONSTRAINT pk_bee_links PRIMARY KEY (word_list_id, size, hive, mask)
)
 WITHOUT ROWID

;
INSERT INTO "bee_links" VALUES(1,7,8427601,4177);
INSERT INTO "bee_links" VALUES(1,7,8427601,34833);
INSERT INTO "bee_links" VALUES(1,7,8427601,8427601);
CREATE TABLE bee_replaced_history (
	id INTEGER NOT NULL, 
	day DATE_TEXT NOT NULL, 
	name TEXT NOT NULL, 
	answers TEXT NOT NULL, 
	replaced_at DATETIME_TEXT NOT NULL, 
	CONSTRAINT pk_bee_replaced_history PRIMARY KEY (id)
);
CREATE TABLE "boggle_scores" (
	id INTEGER NOT NULL, 
	word_list_id INTEGER NOT NULL, 
	word_list_digest TEXT NOT NULL, 
	rules TEXT NOT NULL, 
	shape TEXT NOT NULL, 
	letters TEXT NOT NULL, 
	word_count INTEGER, 
	points INTEGER, 
	CONSTRAINT pk_boggle_scores PRIMARY KEY (id), 
	CONSTRAINT uq_boggle_scores_letters_word_list_id_rules_shape UNIQUE (letters, word_list_id, rules, shape), 
	CONSTRAINT fk_boggle_scores_word_list_id FOREIGN KEY(word_list_id) REFERENCES word_lists (id)
);
INSERT INTO "boggle_scores" VALUES(1,1,'7861df1296109c4de8606155a72e1fb08adbde1ecf1bae33148d58b7036ada79','classic','4x4','qietaresnlodbump',1,2);
CREATE TABLE boggle_words (
	board_id INTEGER NOT NULL, 
	word TEXT NOT NULL, 
	points INTEGER NOT NULL, 
	CONSTRAINT pk_boggle_words PRIMARY KEY (board_id, word)
)
 WITHOUT ROWID

;
INSERT INTO "boggle_words" VALUES(1,'quiet',2);
CREATE TABLE calendar_days (
	calendar_id INTEGER NOT NULL, 
	day DATE_TEXT NOT NULL, 
	puzzle TEXT NOT NULL, 
	level TEXT, 
	source TEXT NOT NULL, 
	word_list TEXT NOT NULL, 
	wishes TEXT NOT NULL, 
	content TEXT NOT NULL, 
	words TEXT NOT NULL, 
	bonus_words TEXT NOT NULL, rules TEXT DEFAULT '' NOT NULL, theme TEXT, theme_words TEXT DEFAULT '' NOT NULL, 
	CONSTRAINT pk_calendar_days PRIMARY KEY (calendar_id, day)
);
INSERT INTO "calendar_days" VALUES(1,'2024-05-11','glmpxae','any','made','tiny','{"level":"weekly"}','{}','game megaplex','','online',NULL,'');
INSERT INTO "calendar_days" VALUES(2,'2024-05-11','kissabongopöllöhirvikettumäyrä','any','manual','animals','{"level":null}','{}','bongo hirvi kettu kissa mäyrä pöllö','','',NULL,'');
CREATE TABLE calendar_words (
	calendar_id INTEGER NOT NULL, 
	day DATE_TEXT NOT NULL, 
	word TEXT NOT NULL, 
	is_bonus BOOLEAN NOT NULL, 
	CONSTRAINT pk_calendar_words PRIMARY KEY (calendar_id, day, word)
)
 WITHOUT ROWID

;
INSERT INTO "calendar_words" VALUES(1,'2024-05-11','game',0);
INSERT INTO "calendar_words" VALUES(1,'2024-05-11','megaplex',0);
INSERT INTO "calendar_words" VALUES(2,'2024-05-11','bongo',0);
INSERT INTO "calendar_words" VALUES(2,'2024-05-11','hirvi',0);
INSERT INTO "calendar_words" VALUES(2,'2024-05-11','kettu',0);
INSERT INTO "calendar_words" VALUES(2,'2024-05-11','kissa',0);
INSERT INTO "calendar_words" VALUES(2,'2024-05-11','mäyrä',0);
INSERT INTO "calendar_words" VALUES(2,'2024-05-11','pöllö',0);
CREATE TABLE calendars (
	id INTEGER NOT NULL, 
	game TEXT NOT NULL, 
	word_list TEXT NOT NULL, 
	rules TEXT NOT NULL, 
	time_zone TEXT NOT NULL, 
	exported_until DATE_TEXT, 
	followed_digest TEXT NOT NULL, 
	followed_on DATE_TEXT, 
	is_retired BOOLEAN NOT NULL, 
	CONSTRAINT pk_calendars PRIMARY KEY (id), 
	CONSTRAINT uq_calendars_game_word_list_rules UNIQUE (game, word_list, rules)
);
INSERT INTO "calendars" VALUES(1,'bee','tiny','online','Etc/UTC',NULL,'7861df1296109c4de8606155a72e1fb08adbde1ecf1bae33148d58b7036ada79 adacff89a51f0033','2026-12-31',0);
INSERT INTO "calendars" VALUES(2,'sanalouhos','animals','','Europe/Helsinki',NULL,'',NULL,0);
CREATE TABLE crossword_clues (
	day DATE_TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	direction TEXT NOT NULL, 
	answer TEXT NOT NULL, 
	clue TEXT NOT NULL, 
	CONSTRAINT pk_crossword_clues PRIMARY KEY (day, number, direction)
)
 WITHOUT ROWID

;
CREATE TABLE day_changes (
	id INTEGER NOT NULL, 
	puzzle TEXT NOT NULL, 
	word_list TEXT NOT NULL, 
	rules TEXT NOT NULL, 
	day DATE_TEXT NOT NULL, 
	reason TEXT NOT NULL, 
	was_published BOOLEAN NOT NULL, 
	old_name TEXT NOT NULL, 
	new_name TEXT, 
	old_words TEXT NOT NULL, 
	changed_at DATETIME_TEXT NOT NULL, old_content TEXT DEFAULT '{}' NOT NULL, 
	CONSTRAINT pk_day_changes PRIMARY KEY (id)
);
INSERT INTO "day_changes" VALUES(1,'sanalouhos','animals','','2024-05-11','scraped',1,'xxxxxxxxxxxxxxxxxxxxxxxxxxxxxx','kissabongopöllöhirvikettumäyrä','','2026-12-31 17:43:44.737227','{}');
CREATE TABLE day_undos (
	calendar_id INTEGER NOT NULL, 
	day DATE_TEXT NOT NULL, 
	reason TEXT NOT NULL, 
	old_day TEXT, 
	partner DATE_TEXT, 
	CONSTRAINT pk_day_undos PRIMARY KEY (calendar_id, day)
);
CREATE TABLE grid_counts (
	height INTEGER NOT NULL, 
	width INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	grid_count NUMERIC NOT NULL, 
	approximate_count DOUBLE NOT NULL, 
	cpu_seconds DOUBLE NOT NULL, exact_count TEXT DEFAULT '' NOT NULL, 
	CONSTRAINT pk_grid_counts PRIMARY KEY (height, width, kind)
);
INSERT INTO "grid_counts" VALUES(5,5,'all',15,15.0,0.012,'15');
INSERT INTO "grid_counts" VALUES(3,3,'all',1,1.0,0.002,'1');
INSERT INTO "grid_counts" VALUES(3,5,'all',2,2.0,0.003,'2');
INSERT INTO "grid_counts" VALUES(5,5,'full-size',12,12.0,0.017,'12');
INSERT INTO "grid_counts" VALUES(5,5,'no-cheaters',1,1.0,0.002,'1');
CREATE TABLE grid_mirror_counts (
	height INTEGER NOT NULL, 
	width INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	grid_count NUMERIC NOT NULL, 
	approximate_count DOUBLE NOT NULL, 
	cpu_seconds DOUBLE NOT NULL, exact_count TEXT DEFAULT '' NOT NULL, 
	CONSTRAINT pk_grid_mirror_counts PRIMARY KEY (height, width, kind)
);
INSERT INTO "grid_mirror_counts" VALUES(3,3,'all',1,1.0,0.002,'1');
CREATE TABLE grid_shards (
	height INTEGER NOT NULL, 
	width INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	split TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	grid_count TEXT NOT NULL, 
	cpu_seconds DOUBLE NOT NULL, 
	CONSTRAINT pk_grid_shards PRIMARY KEY (height, width, kind, split, number)
);
CREATE TABLE grid_word_counts (
	height INTEGER NOT NULL, 
	width INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	word_count INTEGER NOT NULL, 
	grid_count NUMERIC NOT NULL, 
	approximate_count DOUBLE NOT NULL, exact_count TEXT DEFAULT '' NOT NULL, 
	CONSTRAINT pk_grid_word_counts PRIMARY KEY (height, width, kind, word_count)
);
INSERT INTO "grid_word_counts" VALUES(5,5,'all',6,1,1.0,'1');
INSERT INTO "grid_word_counts" VALUES(5,5,'all',8,2,2.0,'2');
INSERT INTO "grid_word_counts" VALUES(5,5,'all',10,12,12.0,'12');
INSERT INTO "grid_word_counts" VALUES(3,3,'all',6,1,1.0,'1');
INSERT INTO "grid_word_counts" VALUES(3,5,'all',6,1,1.0,'1');
INSERT INTO "grid_word_counts" VALUES(3,5,'all',8,1,1.0,'1');
INSERT INTO "grid_word_counts" VALUES(5,5,'full-size',10,12,12.0,'12');
INSERT INTO "grid_word_counts" VALUES(5,5,'no-cheaters',10,1,1.0,'1');
CREATE TABLE job_runs (
	id INTEGER NOT NULL, 
	job TEXT NOT NULL, 
	lock_name TEXT NOT NULL, 
	started_at DATETIME_TEXT NOT NULL, 
	finished_at DATETIME_TEXT, 
	status TEXT NOT NULL, 
	message TEXT NOT NULL, is_idle BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT pk_job_runs PRIMARY KEY (id), 
	CONSTRAINT ck_job_runs_status CHECK (status IN ('running', 'succeeded', 'failed', 'interrupted'))
);
INSERT INTO "job_runs" VALUES(1,'bee','bee','2026-12-31 17:43:43.804579','2026-12-31 17:43:44.061494','succeeded','Stored tiny: 4 words. Built the online puzzles of size 7 from tiny. Picked glmpxae for 2024-05-11.',0);
INSERT INTO "job_runs" VALUES(2,'sanalouhos','sanalouhos','2026-12-31 17:43:44.446667','2026-12-31 17:43:44.700433','succeeded','Stored the board of 2024-05-11 (manual). Stored animals: 7 words. 2024-05-11: No solution with this word list. The game''s own dictionary differs a little.',0);
INSERT INTO "job_runs" VALUES(3,'sanalouhos','sanalouhos','2026-12-31 17:43:44.730781','2026-12-31 17:43:44.766713','succeeded','Replaced the board of 2024-05-11 (manual). xxxxxxxxxxxxxxxxxxxxxxxxxxxxxx is kept on record. 2024-05-11: 1 solution of 6 words.',0);
INSERT INTO "job_runs" VALUES(4,'history','history','2026-12-31 17:43:44.798548','2026-12-31 17:43:44.808441','succeeded','Stored 2 real days.',0);
INSERT INTO "job_runs" VALUES(5,'grids','grids-5x5-by-words','2026-12-31 17:43:44.835650','2026-12-31 17:43:45.362385','succeeded','Counted the grids of 5x5 by words.',0);
INSERT INTO "job_runs" VALUES(6,'grids','grids-3x3-mirror','2026-12-31 17:43:45.381182','2026-12-31 17:43:45.399645','succeeded','Counted the grids of 3x3 mirror.',0);
INSERT INTO "job_runs" VALUES(7,'boggle','boggle','2026-12-31 17:43:45.422432','2026-12-31 17:43:45.446281','succeeded','Solved 1 4x4 Boggle board with tiny.',0);
CREATE TABLE journal (
	number INTEGER NOT NULL, 
	entry TEXT NOT NULL, 
	made_at DATETIME_TEXT NOT NULL, 
	note TEXT NOT NULL, 
	CONSTRAINT pk_journal PRIMARY KEY (number), 
	CONSTRAINT uq_journal_entry UNIQUE (entry)
);
INSERT INTO "journal" VALUES(1,'d3325c4483e649b8ab3de228f2237049','2026-12-31 17:43:43.768137','The journal began.');
INSERT INTO "journal" VALUES(2,'353181f7891dd723f96c61cf26b4746c','2026-12-31 17:43:43.995576','Stored the list tiny.');
INSERT INTO "journal" VALUES(3,'0731d24be1c188de97a8499c50342a7e','2026-12-31 17:43:44.050965','The Bee of 2024-05-11: picked.');
INSERT INTO "journal" VALUES(4,'aaba644b24eb099cc35fa34f38176a9e','2026-12-31 17:43:44.456787','The board of 2024-05-11: scraped.');
INSERT INTO "journal" VALUES(5,'944b602237325de63a03c308de8b38fe','2026-12-31 17:43:44.663616','Stored the list animals.');
INSERT INTO "journal" VALUES(6,'7bf07861167295d47f0eef10111bcf80','2026-12-31 17:43:44.691525','The boards now come from animals.');
INSERT INTO "journal" VALUES(7,'f06d533a64ecd5e730a4c50796826518','2026-12-31 17:43:44.693445','The board of 2024-05-11: scraped.');
INSERT INTO "journal" VALUES(8,'aacc5c684e1e9f88a8520882286eafa9','2026-12-31 17:43:44.737227','The board of 2024-05-11: scraped.');
INSERT INTO "journal" VALUES(9,'65271fac0fcc4da27855646c9d52cb84','2026-12-31 17:43:44.760263','The board of 2024-05-11: scraped.');
INSERT INTO "journal" VALUES(10,'70fc9f151784b2f5303ca49bddb60f52','2026-12-31 17:43:44.804007','Stored the real Bee of 2024-05-11 to 2024-05-12.');
INSERT INTO "journal" VALUES(11,'336c5bc65c178248ed59e5a2a2476ee4','2026-12-31 17:43:45.255666','Counted the 5x5 grids: all.');
INSERT INTO "journal" VALUES(12,'33c31c7e7f5cd6483bfee895b9df51c6','2026-12-31 17:43:45.262434','Counted the 5x5 grids: all by words.');
INSERT INTO "journal" VALUES(13,'9d3ef6f0ebc1f93f7df1678013dc7840','2026-12-31 17:43:45.289450','Counted the 3x3 grids: all.');
INSERT INTO "journal" VALUES(14,'d65d91106ff4edaadef35f1649e9b69a','2026-12-31 17:43:45.293409','Counted the 3x3 grids: all by words.');
INSERT INTO "journal" VALUES(15,'cbfb6d8012386357d523d5586bd4f6e8','2026-12-31 17:43:45.314377','Counted the 3x5 grids: all.');
INSERT INTO "journal" VALUES(16,'4a12ec7d500057dfa3db683e12e47528','2026-12-31 17:43:45.318344','Counted the 3x5 grids: all by words.');
INSERT INTO "journal" VALUES(17,'5f62f8d75721c71ead8df563faa00972','2026-12-31 17:43:45.330174','Counted the 5x5 grids: full-size.');
INSERT INTO "journal" VALUES(18,'eeb34b8645c6cf3bf460cbf261fab6f4','2026-12-31 17:43:45.334036','Counted the 5x5 grids: full-size by words.');
INSERT INTO "journal" VALUES(19,'55e99dcee781690152ee87a0139cc94b','2026-12-31 17:43:45.354441','Counted the 5x5 grids: no-cheaters.');
INSERT INTO "journal" VALUES(20,'0953ee5423a434b6b71da7ca5142a5a4','2026-12-31 17:43:45.358343','Counted the 5x5 grids: no-cheaters by words.');
INSERT INTO "journal" VALUES(21,'861e4e3df699a3037eaa379bff85849d','2026-12-31 17:43:45.394225','Counted the 3x3 grids: all mirror.');
INSERT INTO "journal" VALUES(22,'743d13fcb85ce2259e392d9ebda9c53d','2026-12-31 17:43:45.439421','Added 1 Boggle board.');
CREATE TABLE sanalouhos_attempts (
	id INTEGER NOT NULL, 
	day DATE_TEXT NOT NULL, 
	source TEXT NOT NULL, 
	attempted_at DATETIME_TEXT NOT NULL, 
	outcome TEXT NOT NULL, 
	message TEXT NOT NULL, 
	CONSTRAINT pk_sanalouhos_attempts PRIMARY KEY (id)
);
CREATE TABLE sanalouhos_counts (
	day DATE_TEXT NOT NULL, 
	word_list TEXT NOT NULL, 
	word_list_digest TEXT NOT NULL, 
	word_count INTEGER NOT NULL, 
	path_count INTEGER NOT NULL, 
	placement_count INTEGER NOT NULL, 
	solution_count BIGINT NOT NULL, 
	stored_solution_count INTEGER NOT NULL, 
	fewest_words INTEGER NOT NULL, 
	most_words INTEGER NOT NULL, 
	fewest_words_solution_count BIGINT NOT NULL, 
	useful_word_count INTEGER NOT NULL, 
	CONSTRAINT pk_sanalouhos_counts PRIMARY KEY (day)
);
INSERT INTO "sanalouhos_counts" VALUES('2024-05-11','animals','ec7737e17eee693db65b353f004217a1271a500edd19460f69ebfff9544074f0',6,6,6,1,1,6,6,1,6);
CREATE TABLE sanalouhos_pools (
	digest TEXT NOT NULL, 
	words TEXT NOT NULL, 
	CONSTRAINT pk_sanalouhos_pools PRIMARY KEY (digest)
);
CREATE TABLE sanalouhos_replaced_boards (
	id INTEGER NOT NULL, 
	day DATE_TEXT NOT NULL, 
	letters TEXT NOT NULL, 
	source TEXT NOT NULL, 
	is_confirmed BOOLEAN NOT NULL, 
	raw_reply BLOB NOT NULL, 
	stored_at DATETIME_TEXT NOT NULL, 
	replaced_at DATETIME_TEXT NOT NULL, 
	CONSTRAINT pk_sanalouhos_replaced_boards PRIMARY KEY (id)
);
INSERT INTO "sanalouhos_replaced_boards" VALUES(1,'2024-05-11','xxxxxxxxxxxxxxxxxxxxxxxxxxxxxx','manual',1,X'787878787878787878787878787878787878787878787878787878787878','2026-12-31 17:43:44.463012','2026-12-31 17:43:44.737227');
CREATE TABLE sanalouhos_sightings (
	day DATE_TEXT NOT NULL, 
	letters TEXT NOT NULL, 
	source TEXT NOT NULL, 
	is_confirmed BOOLEAN NOT NULL, 
	raw_reply BLOB NOT NULL, 
	stored_at DATETIME_TEXT NOT NULL, 
	seen_at DATETIME_TEXT, 
	is_doubtful BOOLEAN NOT NULL, 
	CONSTRAINT pk_sanalouhos_sightings PRIMARY KEY (day), 
	CONSTRAINT ck_sanalouhos_sightings_letters CHECK (length(letters) = 30)
);
INSERT INTO "sanalouhos_sightings" VALUES('2024-05-11','kissabongopöllöhirvikettumäyrä','manual',1,X'6B6973736120626F6E676F2070C3B66C6CC3B6206869727669206B65747475206DC3A47972C3A4','2026-12-31 17:43:44.744673',NULL,0);
CREATE TABLE sanalouhos_solutions (
	day DATE_TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	word_count INTEGER NOT NULL, 
	words TEXT NOT NULL, 
	paths TEXT NOT NULL, 
	CONSTRAINT pk_sanalouhos_solutions PRIMARY KEY (day, number)
)
 WITHOUT ROWID

;
INSERT INTO "sanalouhos_solutions" VALUES('2024-05-11',1,6,'bongo hirvi kettu kissa mäyrä pöllö','[[5,6,7,8,9],[15,16,17,18,19],[20,21,22,23,24],[0,1,2,3,4],[25,26,27,28,29],[10,11,12,13,14]]');
CREATE TABLE sanalouhos_words (
	day DATE_TEXT NOT NULL, 
	word TEXT NOT NULL, 
	solution_count BIGINT NOT NULL, 
	CONSTRAINT pk_sanalouhos_words PRIMARY KEY (day, word)
)
 WITHOUT ROWID

;
INSERT INTO "sanalouhos_words" VALUES('2024-05-11','bongo',1);
INSERT INTO "sanalouhos_words" VALUES('2024-05-11','hirvi',1);
INSERT INTO "sanalouhos_words" VALUES('2024-05-11','kettu',1);
INSERT INTO "sanalouhos_words" VALUES('2024-05-11','kissa',1);
INSERT INTO "sanalouhos_words" VALUES('2024-05-11','mäyrä',1);
INSERT INTO "sanalouhos_words" VALUES('2024-05-11','pöllö',1);
CREATE TABLE settings (
	name TEXT NOT NULL, 
	value TEXT NOT NULL, 
	CONSTRAINT pk_settings PRIMARY KEY (name)
);
INSERT INTO "settings" VALUES('archive_id','b0b1a35d4c104f108d3154fa847568bb');
INSERT INTO "settings" VALUES('secret','fa239670b97e08c8bb0fe780d13fa12c9989536c47ad8b2fbdc6977d133a2cbb');
INSERT INTO "settings" VALUES('default_word_list','tiny');
ANALYZE "sqlite_master";
INSERT INTO "sqlite_stat1" VALUES('word_lists','sqlite_autoindex_word_lists_1','1 1');
INSERT INTO "sqlite_stat1" VALUES('bee_builds','sqlite_autoindex_bee_builds_1','1 1 1 1');
INSERT INTO "sqlite_stat1" VALUES('bee_links','ix_bee_links_mask_word_list_id_size_hive','3 1 1 1 1');
INSERT INTO "sqlite_stat1" VALUES('bee_links','bee_links','3 3 3 3 1');
INSERT INTO "sqlite_stat1" VALUES('bee_build_puzzles','ix_bee_build_puzzles_letters_build_id','7 7 7');
INSERT INTO "sqlite_stat1" VALUES('bee_build_puzzles','ix_bee_build_puzzles_build_id_points','7 7 3');
INSERT INTO "sqlite_stat1" VALUES('bee_build_puzzles','ix_bee_build_puzzles_build_id_hive_centre_mask_name','7 7 7 1 1');
INSERT INTO "sqlite_stat1" VALUES('bee_build_puzzles','ix_bee_build_puzzles_build_id_answer_count','7 7 3');
INSERT INTO "sqlite_stat1" VALUES('bee_build_puzzles','bee_build_puzzles','7 7 1');
INSERT INTO "sqlite_stat1" VALUES('bee_build_words','ix_bee_build_words_word_build_id','3 1 1');
INSERT INTO "sqlite_stat1" VALUES('bee_build_words','bee_build_words','3 3 1 1');
CREATE TABLE vetoes (
	calendar_id INTEGER NOT NULL, 
	likeness TEXT NOT NULL, 
	CONSTRAINT pk_vetoes PRIMARY KEY (calendar_id, likeness)
);
CREATE TABLE word_lists (
	id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	source TEXT NOT NULL, 
	source_digest TEXT NOT NULL, 
	digest TEXT NOT NULL, 
	word_count INTEGER NOT NULL, 
	skipped TEXT NOT NULL, 
	alphabet TEXT NOT NULL, 
	fold_accents BOOLEAN NOT NULL, 
	included TEXT NOT NULL, 
	excluded TEXT NOT NULL, word_column TEXT DEFAULT '' NOT NULL, is_family_safe BOOLEAN DEFAULT 0 NOT NULL, added TEXT DEFAULT '' NOT NULL, dropped TEXT DEFAULT '' NOT NULL, credit TEXT DEFAULT '' NOT NULL, language TEXT DEFAULT '' NOT NULL, folds TEXT DEFAULT '' NOT NULL, stock TEXT DEFAULT '' NOT NULL, learned_from TEXT DEFAULT '' NOT NULL, unfit TEXT DEFAULT '' NOT NULL, has_heading BOOLEAN, min_score INTEGER, named TEXT DEFAULT '' NOT NULL, 
	CONSTRAINT pk_word_lists PRIMARY KEY (id), 
	CONSTRAINT uq_word_lists_name UNIQUE (name)
);
INSERT INTO "word_lists" VALUES(1,'tiny','/lists/tiny.txt','e65c5ac2bbeafcdb8900e01429d466fb578bf65b2b434e528be1336ba7d758ac','7861df1296109c4de8606155a72e1fb08adbde1ecf1bae33148d58b7036ada79',4,'{}','abcdefghijklmnopqrstuvwxyz',0,'','','',0,'','','','en','','','','',NULL,NULL,'');
INSERT INTO "word_lists" VALUES(2,'animals','/lists/animals.txt','0a9f06e8494cb225adebff84322980b49674ffd750cd324ff3d7a500919f45a5','ec7737e17eee693db65b353f004217a1271a500edd19460f69ebfff9544074f0',7,'{}','abcdefghijklmnopqrstuvwxyzäåö',0,'','','',0,'','','','fi','','','','',NULL,NULL,'');
CREATE TABLE words (
	word_list_id INTEGER NOT NULL, 
	mask BIGINT NOT NULL, 
	word TEXT NOT NULL, frequency FLOAT, score INTEGER, 
	CONSTRAINT pk_words PRIMARY KEY (word_list_id, mask, word)
)
 WITHOUT ROWID

;
INSERT INTO "words" VALUES(1,4177,'game',5.72,NULL);
INSERT INTO "words" VALUES(1,34833,'plea',3.95,NULL);
INSERT INTO "words" VALUES(1,1638672,'quiet',4.65,NULL);
INSERT INTO "words" VALUES(1,8427601,'megaplex',1.52,NULL);
INSERT INTO "words" VALUES(2,24642,'bongo',2.8,NULL);
INSERT INTO "words" VALUES(2,263425,'kissa',5.0,NULL);
INSERT INTO "words" VALUES(2,1573904,'kettu',4.2,NULL);
INSERT INTO "words" VALUES(2,2228608,'hirvi',4.5,NULL);
INSERT INTO "words" VALUES(2,2361616,'ilves',4.9,NULL);
INSERT INTO "words" VALUES(2,84021248,'mäyrä',3.2,NULL);
INSERT INTO "words" VALUES(2,268470272,'pöllö',3.7,NULL);
CREATE VIEW bee_puzzles AS
    SELECT list.name AS word_list, build.rules, build.size, puzzle.name, substr(puzzle.name, 1, 1) AS centre,
           puzzle.letters, puzzle.answer_count, puzzle.pangram_count, puzzle.points
    FROM word_lists AS list
    JOIN bee_builds AS build ON build.word_list_id = list.id
    JOIN bee_build_puzzles AS puzzle ON puzzle.build_id = build.id;
CREATE VIEW bee_answers AS
    SELECT list.name AS word_list, build.rules, build.size, puzzle.name,
           answer.word, answer.points, answer.is_pangram
    FROM word_lists AS list
    JOIN bee_builds AS build ON build.word_list_id = list.id
    JOIN bee_build_puzzles AS puzzle ON puzzle.build_id = build.id
    JOIN bee_links AS link
      ON link.word_list_id = list.id AND link.size = build.size AND link.hive = puzzle.hive
    JOIN bee_build_words AS answer ON answer.build_id = build.id AND answer.mask = link.mask
    WHERE (link.mask & puzzle.centre_mask) <> 0;
CREATE VIEW bee_words AS
    SELECT list.name AS word_list, build.rules, build.size, answer.word, answer.puzzle_count
    FROM word_lists AS list
    JOIN bee_builds AS build ON build.word_list_id = list.id
    JOIN bee_build_words AS answer ON answer.build_id = build.id;
CREATE VIEW boggle_boards AS
    SELECT list.name AS word_list, board.rules, board.shape, board.letters, board.word_count, board.points
    FROM word_lists AS list
    JOIN boggle_scores AS board ON board.word_list_id = list.id;
CREATE VIEW boggle_answers AS
    SELECT list.name AS word_list, board.rules, board.shape, board.letters, answer.word, answer.points
    FROM word_lists AS list
    JOIN boggle_scores AS board ON board.word_list_id = list.id
    JOIN boggle_words AS answer ON answer.board_id = board.id;
CREATE INDEX ix_boggle_scores_word_list_id_rules_shape_points ON boggle_scores (word_list_id, rules, shape, points);
CREATE VIEW list_words AS
    SELECT list.name AS word_list, entry.word, entry.frequency, entry.score
    FROM word_lists AS list
    JOIN words AS entry ON entry.word_list_id = list.id;
CREATE INDEX ix_job_runs_job_id ON job_runs (job, id);
CREATE INDEX ix_job_runs_is_idle_status ON job_runs (is_idle, status);
CREATE INDEX ix_bee_history_answers_word ON bee_history_answers (word);
CREATE INDEX ix_sanalouhos_attempts_day ON sanalouhos_attempts (day);
CREATE VIEW bee_history_stats AS 
    SELECT puzzle.day, (CAST(strftime('%w', puzzle.day) AS integer) + 6) % 7 + 1 AS weekday,
           count(DISTINCT substr(answer.word, 1, 1)) = length(puzzle.letters) AS is_bingo,
           count(CASE WHEN answer.is_pangram AND length(answer.word) = length(puzzle.letters) THEN 1 END)
             AS perfect_pangram_count,
           count(CASE WHEN seen.first_day = puzzle.day THEN 1 END) AS debut_count
    FROM bee_history AS puzzle
    JOIN bee_history_answers AS answer ON answer.day = puzzle.day
    JOIN (SELECT word, min(day) AS first_day FROM bee_history_answers GROUP BY word) AS seen
      ON seen.word = answer.word
    GROUP BY puzzle.day, puzzle.letters;
CREATE VIEW bee_history_words AS 
    SELECT word, day_count, CAST(first_day AS text) AS first_day, CAST(last_day AS text) AS last_day,
           CAST((SELECT later.day FROM bee_history AS later
                 WHERE later.day > seen.last_day AND instr(seen.word, later.centre) > 0
                   AND ltrim(seen.word, later.letters) = ''
                 ORDER BY later.day LIMIT 1) AS text) AS refused_on
    FROM (SELECT word, count(day) AS day_count, min(day) AS first_day, max(day) AS last_day
          FROM bee_history_answers GROUP BY word) AS seen;
CREATE INDEX ix_sanalouhos_sightings_letters ON sanalouhos_sightings (letters);
CREATE VIEW sanalouhos_boards AS SELECT stored.day, stored.puzzle AS letters, stored.source,
        seen.day IS NULL OR seen.is_confirmed AS is_confirmed, counts.word_list,
        counts.solution_count, counts.stored_solution_count,
        nullif(counts.fewest_words, 0) AS fewest_words, nullif(counts.most_words, 0) AS most_words,
        nullif(counts.fewest_words, 0) AS shortest_solution
    FROM calendars AS calendar JOIN calendar_days AS stored ON stored.calendar_id = calendar.id
    LEFT JOIN sanalouhos_sightings AS seen ON seen.day = stored.day
    LEFT JOIN sanalouhos_counts AS counts ON counts.day = stored.day
    WHERE calendar.game = 'sanalouhos';
CREATE VIEW days AS SELECT calendar.game, calendar.word_list, stored.rules, stored.day,
        stored.puzzle, stored.level, calendar.is_retired, stored.theme
    FROM calendars AS calendar JOIN calendar_days AS stored ON stored.calendar_id = calendar.id;
CREATE VIEW day_words AS SELECT calendar.game, calendar.word_list, stored.rules, answer.day, answer.word,
        CASE WHEN calendar.game = 'sanalouhos' AND stored.theme IS NULL THEN NOT EXISTS (
        SELECT 1 FROM sanalouhos_words AS word JOIN sanalouhos_counts AS counts ON counts.day = word.day
        WHERE word.day = answer.day AND word.word = answer.word
          AND word.solution_count = counts.solution_count AND counts.solution_count > 0)
             WHEN calendar.game = 'sanalouhos' THEN NOT (' ' || stored.theme_words || ' ') LIKE ('% ' || answer.word || ' %')
             ELSE answer.is_bonus END AS is_bonus
    FROM calendars AS calendar JOIN calendar_days AS stored ON stored.calendar_id = calendar.id
    JOIN calendar_words AS answer ON answer.calendar_id = stored.calendar_id AND answer.day = stored.day;
CREATE VIEW bee_days AS SELECT calendar.word_list, stored.rules, stored.day, stored.puzzle AS name
    FROM calendars AS calendar JOIN calendar_days AS stored ON stored.calendar_id = calendar.id WHERE calendar.game = 'bee';
CREATE VIEW bee_day_answers AS SELECT calendar.word_list, stored.rules, answer.day, answer.word,
        CASE WHEN stored.rules = 'print' THEN CASE WHEN ltrim(stored.puzzle, answer.word) = '' THEN 3 ELSE 1 END
             WHEN length(answer.word) = 4 THEN 1
             WHEN ltrim(stored.puzzle, answer.word) = '' THEN length(answer.word) + 7
             ELSE length(answer.word) END AS points,
        ltrim(stored.puzzle, answer.word) = '' AS is_pangram, answer.is_bonus
    FROM calendars AS calendar JOIN calendar_days AS stored ON stored.calendar_id = calendar.id
    JOIN calendar_words AS answer ON answer.calendar_id = stored.calendar_id AND answer.day = stored.day WHERE calendar.game = 'bee';
CREATE VIEW day_clues AS SELECT day, number, direction, answer, clue FROM crossword_clues;
CREATE INDEX ix_bee_build_puzzles_build_id_answer_count ON bee_build_puzzles (build_id, answer_count);
CREATE INDEX ix_bee_build_puzzles_build_id_hive_centre_mask_name ON bee_build_puzzles (build_id, hive, centre_mask, name);
CREATE INDEX ix_bee_build_puzzles_build_id_points ON bee_build_puzzles (build_id, points);
CREATE INDEX ix_bee_build_puzzles_letters_build_id ON bee_build_puzzles (letters, build_id);
CREATE INDEX ix_bee_build_words_word_build_id ON bee_build_words (word, build_id);
CREATE INDEX ix_bee_links_mask_word_list_id_size_hive ON bee_links (mask, word_list_id, size, hive);
COMMIT;
