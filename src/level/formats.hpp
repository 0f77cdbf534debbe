// A reader for each format. Each fills `context.level` from the level's main file.
#pragma once

#include <string>
#include <string_view>

#include "document.hpp"
#include "read_context.hpp"

namespace butai::level {

bool LooksLikeMovingAi(std::string_view text);
void ReadMovingAi(ReadContext& context, std::string text);

/// A grid or a table of objects, whichever the file holds.
void ReadCsv(ReadContext& context, std::string text);

void ReadTiled(ReadContext& context, Node root);
void ReadLdtk(ReadContext& context, Node project);

/// These fill `level.internal`, and leave `level.mesh` to the caller.
void ReadGltf(ReadContext& context, std::string bytes);
void ReadObj(ReadContext& context, std::string text);

/// Read, but for `Level::mesh`, which takes most of the time.
Level ReadWithoutMesh(const std::string& path, const ReadOptions& options, const FileSource& files);

}  // namespace butai::level
