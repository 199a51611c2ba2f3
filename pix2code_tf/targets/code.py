"""The names of the targets, and what each of them returns."""

from dataclasses import dataclass

TARGETS = ("gui", "html", "storyboard", "android-xml", "swiftui", "compose", "react", "flutter")


@dataclass(frozen=True)
class Code:
    main: str  # the path of the main source file
    files: dict[str, bytes]  # by relative POSIX path, laid out as the platform expects

    @property
    def text(self) -> str:
        return self.files[self.main].decode()
