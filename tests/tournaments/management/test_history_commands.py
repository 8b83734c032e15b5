import json
import zipfile

from tests.processes import manage


def test_from_spreadsheets_to_ratings_and_out_again(tmp_path):
    def run(*args):
        return manage(tmp_path / "data", *args)

    roster, scores = tmp_path / "roster.csv", tmp_path / "scores.csv"
    roster.write_text("Imię;Nazwisko;Email\nŁucja;Żak;l@example.org\nSam;Bell;", "cp1250")
    scores.write_text("date,game,player,score\n1/2/2024,1,Sam Bell,3\n1/2/2024,1,łucja żak,9", "utf-8")
    run("create_club", "cafe")
    assert json.loads(run("import_players", roster, "--club", "cafe", "--json").stdout) == [
        {"name": "Łucja Żak", "email": "l@example.org"},
        {"name": "Sam Bell", "email": ""},
    ]
    pool = ("--club", "cafe", "--game", "planowanie")
    asked = run("import_results", scores, *pool)
    assert (asked.returncode, "--date-order dmy" in asked.stderr) == (1, True)
    assert "Games added: 1. New members: 0." in run("import_results", scores, *pool, "--date-order", "dmy").stdout
    rated = json.loads(run("ratings", *pool, "--format", "json").stdout)
    assert [(each["name"], each["games"]) for each in rated] == [("Łucja Żak", 1), ("Sam Bell", 1)]
    run("export", "club", "cafe", "--output", tmp_path / "club.zip")
    assert ",Sam Bell,3" in zipfile.ZipFile(tmp_path / "club.zip").read("past-results-planowanie.csv").decode()
