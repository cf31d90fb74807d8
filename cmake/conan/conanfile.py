import os
import re

from conan import ConanFile
from conan.tools.cmake import CMake, cmake_layout
from conan.tools.files import copy, load


class Pliant(ConanFile):
    name = "pliant"
    description = "Header-only 2D soft-body physics"
    license = "MIT"
    package_type = "header-library"  # The game's own build makes pliant::compiled.
    settings = "os", "arch", "compiler", "build_type"  # Only for running CMake. One package suits them all.
    generators = "CMakeToolchain"

    @property
    def _checkout(self):
        return os.path.join(self.recipe_folder, "..", "..")

    def set_version(self):
        header = load(self, os.path.join(self._checkout, "include", "pliant", "api", "version.hpp"))
        self.version = ".".join(re.findall(r"#define PLIANT_VERSION_(?:MAJOR|MINOR|PATCH) +(\d+)", header))

    def export_sources(self):
        for pattern in "CMakeLists.txt", "LICENSE", "cmake/*", "include/*":
            copy(self, pattern, self._checkout, self.export_sources_folder)

    def layout(self):
        cmake_layout(self)

    def package_id(self):
        self.info.clear()

    def build(self):
        CMake(self).configure({"PLIANT_BUILD_TESTS": "OFF", "PLIANT_BUILD_EXAMPLES": "OFF"})

    def package(self):
        CMake(self).install()
        copy(self, "LICENSE", self.source_folder, os.path.join(self.package_folder, "licenses"))

    def package_info(self):
        self.cpp_info.bindirs = []
        self.cpp_info.libdirs = []
        # find_package must read pliant's own files: those that Conan writes can't have a target that is yet to be built.
        self.cpp_info.set_property("cmake_find_mode", "none")
        self.cpp_info.builddirs = ["share/cmake/pliant"]
