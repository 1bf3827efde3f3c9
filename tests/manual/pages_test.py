"""The manual's commands work, and its links lead somewhere.

Each `pqledger` line of a page's `sh` blocks is run, in order, in one empty folder. A block that
follows "as `NAME`:" is first saved there under that name, and a run file that the reader would
bring is stood in for. A line marked `# needs ...` only has its flags checked, as has any command in
the text.
"""

import re
import shutil
import tempfile
import unittest
from pathlib import Path

from program import commands, flags_of, run, shortened

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"(?:as `([^`\n]+)`:\n\n)?^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def lines_of(block):
    for line in block.replace("\\\n", " ").splitlines():
        line = re.sub(r"^scripts/run ", "pqledger ", line)
        if line.startswith("pqledger "):
            yield line


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)$", BLOCK.sub("", page.read_text()), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


class Manual(unittest.TestCase):
    def test_commands_run(self):
        with tempfile.TemporaryDirectory() as scratch:
            run(shortened("pqledger measure --schemes ML-DSA-44,FN-DSA-512 --out brought"), scratch)
            count = 0
            for page in PAGES:
                with self.subTest(page.name):
                    folder = Path(scratch, page.stem)
                    folder.mkdir()
                    count += self.follow(page, folder, Path(scratch, "brought"))
        self.assertGreater(count, 40)

    def follow(self, page, folder, run_file):
        count = 0
        for name, language, block in BLOCK.findall(page.read_text()):
            if name:
                Path(folder, name).write_text(block)
            for line in lines_of(block) if language == "sh" else ():
                if "# needs" in line:
                    continue
                for path in re.findall(r"(?<!--out) ([\w/-]+\.jsonl)", line):
                    if not Path(folder, path).exists():
                        Path(folder, path).parent.mkdir(exist_ok=True)
                        shutil.copy(run_file, Path(folder, path))
                run(shortened(line), folder)
                count += 1
        return count

    def test_every_command_shown_has_its_flags(self):
        for page in PAGES:
            text = page.read_text().replace("\\\n", " ")
            for command, rest in re.findall(r"(?:^|`)(?:pqledger|scripts/run) ([a-z]+)([^`'#\n]*)", text, re.MULTILINE):
                if rest.lstrip().startswith(("--", "-")) or command in commands():
                    with self.subTest(page=page.name, line=command + rest):
                        self.assertIn(command, commands())
                        self.assertLessEqual(set(re.findall(r"--[a-z0-9-]+", rest)), flags_of(command))

    def test_every_command_and_flag_is_described(self):
        reference = (ROOT / "docs" / "commands.md").read_text()
        everything = "".join(page.read_text() for page in PAGES)
        for command in commands():
            with self.subTest(command):
                self.assertRegex(reference, rf"`{command}[ `]")
                self.assertEqual([flag for flag in sorted(flags_of(command)) if flag not in everything], [])

    def test_links_lead_somewhere(self):
        for page in PAGES:
            for target, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", BLOCK.sub("", page.read_text())):
                with self.subTest(page=page.name, link=f"{target}#{anchor}"):
                    path = page.parent / target if target else page
                    self.assertTrue(path.exists())
                    if anchor:
                        self.assertIn(anchor, anchors_of(path))


if __name__ == "__main__":
    unittest.main()
