"""What the commands say where the pywhy extra is not installed."""

import sys


def test_both_commands_name_the_extra_and_start_no_run(becausal, monkeypatch, tmp_path):
    for module in ("dowhy", "causallearn", "pywhyllm"):
        monkeypatch.setitem(sys.modules, module, None)
    (tmp_path / "data.csv").write_text("price,demand\n1,2\n")
    for arguments in (("validate", tmp_path / "data.csv"), ("suggest",)):
        ran = becausal("model", *arguments)
        assert (ran.code, "pip install 'becausal[pywhy]'" in ran.err) == (2, True)
    assert becausal.json("runs", "list") == []
