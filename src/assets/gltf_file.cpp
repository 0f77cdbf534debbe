// Parses bytes into tinygltf's model: the container, the files that it names, and its extensions.
#include "gltf_file.hpp"

#include <algorithm>

#include "gltf_precheck.hpp"
#include "text/decode.hpp"
#include "text/strings.hpp"

namespace butai::assets {
namespace {

// glTF asks for UTF-8, but a file that was edited by hand may have been saved as anything.
std::string DecodeJson(std::string_view bytes, std::vector<std::string>& warnings) {
  const std::size_t first = bytes.find_first_not_of(std::string_view("\xEF\xBB\xBF\xFF\xFE \t\r\n\0", 10));
  if (first == std::string_view::npos || bytes[first] != '{') {
    RefuseGltf("this is not a glTF file; export the model as .glb or .gltf");
  }
  const auto warn = [&](const SourcePosition& /*where*/, const std::string& text) { warnings.push_back(text); };
  return text::Decode(std::string(bytes), "", {.warn = warn});
}

// tinygltf has turned each plus sign into a space.
std::string ReadNamedFile(ModelFolder& folder, const std::string& name) {
  std::string withPluses = name;
  std::replace(withPluses.begin(), withPluses.end(), ' ', '+');
  return folder.Read(!folder.Has(name) && folder.Has(withPluses) ? withPluses : name);
}

// The state of the callbacks through which tinygltf reads the files that a model names.
struct ExternalFiles {
  ModelFolder& folder;
  std::string problem;
};

template <class Callbacks>
Callbacks ExternalFileCallbacks(ExternalFiles& externalFiles) {
  Callbacks callbacks{};
  callbacks.user_data = &externalFiles;
  callbacks.FileExists = [](const std::string&, void*) { return true; };
  callbacks.ExpandFilePath = [](const std::string& path, void*) { return path; };
  callbacks.WriteWholeFile = [](std::string*, const std::string&, const std::vector<unsigned char>&, void*) {
    return false;
  };
  callbacks.ReadWholeFile = [](std::vector<unsigned char>* out, std::string*, const std::string& name, void* data) {
    ExternalFiles& shared = *static_cast<ExternalFiles*>(data);
    try {
      const std::string bytes = ReadNamedFile(shared.folder, name);
      out->assign(bytes.begin(), bytes.end());
      return true;
    } catch (const InputError& error) {
      shared.problem = error.what();
      return false;
    }
  };
  // Later versions of tinygltf have this too.
  if constexpr (requires { callbacks.GetFileSizeInBytes; }) {
    callbacks.GetFileSizeInBytes = [](std::size_t* size, std::string*, const std::string&, void*) {
      *size = 1;
      return true;
    };
  }
  return callbacks;
}

// Only images that are used get decoded. One in a buffer view is left there, as its range has not been checked yet.
bool KeepImageBytes(tinygltf::Image* image, int /*index*/, std::string* /*error*/, std::string* /*warning*/,
                    int /*width*/, int /*height*/, const unsigned char* bytes, int size, void* /*data*/) {
  if (image->bufferView == -1) image->image.assign(bytes, bytes + size);
  return true;
}

// tinygltf's messages may quote megabytes of the file. It also asks for bind matrices, which glTF doesn't.
std::string FirstError(std::string_view errors) {
  while (!errors.empty()) {
    std::string_view line = errors.substr(0, errors.find('\n'));
    errors.remove_prefix(std::min(line.size() + 1, errors.size()));
    if (line.starts_with("[json")) line.remove_prefix(line.find(' ') + 1);
    if (!line.empty() && line.find("inverseBindMatrices") == std::string_view::npos) return text::Quote(line, 140);
  }
  return {};
}

}  // namespace

float NumberAt(const std::vector<double>& numbers, std::size_t index, float fallback) {
  if (index >= numbers.size()) return fallback;
  if (!(std::abs(numbers[index]) < kMaxGltfNumber)) RefuseGltf("a number in its JSON is too large");
  return static_cast<float>(numbers[index]);
}

GltfFile::GltfFile(std::string_view bytes, ModelFolder& folder, std::vector<std::string>& warnings)
    : folder_(folder), warnings_(warnings) {
  Parse(bytes);
}

void GltfFile::Parse(std::string_view bytes) {
  if (bytes.empty()) RefuseGltf("the file is empty");
  const bool binary = IsGlb(bytes);
  const std::string decoded = binary ? std::string() : DecodeJson(bytes, warnings_);
  if (!binary) bytes = decoded;
  PrecheckGltf(binary ? SplitGlb(bytes).json : bytes);

  ExternalFiles externalFiles{folder_, {}};
  tinygltf::TinyGLTF parser;
  parser.SetFsCallbacks(ExternalFileCallbacks<tinygltf::FsCallbacks>(externalFiles));
  parser.SetImageLoader(KeepImageBytes, nullptr);
  std::string errors, ignored;
  bool parsed = false;
  const auto size = static_cast<unsigned>(bytes.size());
  try {
    const auto* data = reinterpret_cast<const unsigned char*>(bytes.data());
    parsed = binary ? parser.LoadBinaryFromMemory(&json, &errors, &ignored, data, size, "")
                    : parser.LoadASCIIFromString(&json, &errors, &ignored, decoded.c_str(), size, "");
  } catch (const std::exception& error) {
    errors = error.what();
  }
  // These come first, since they are why a compressed file or an old one fails to parse.
  if (!json.asset.version.empty() && !json.asset.version.starts_with("2.")) {
    RefuseGltf("this is version " + text::Quote(json.asset.version) + " of glTF; export it again as glTF 2.0");
  }
  CheckExtensions();
  const std::string firstError = FirstError(errors);
  if (!parsed && errors.starts_with("File read error")) RefuseGltf(externalFiles.problem);
  if (!parsed) RefuseGltf("the file is damaged: " + firstError);
  if (!firstError.empty()) Warn("a damaged part is left out: " + firstError);
}

void GltfFile::CheckExtensions() {
  CheckRequiredExtensions(json.extensionsRequired);
  if (const std::vector<std::string> used = UnknownExtensions(json.extensionsUsed); !used.empty()) {
    Warn("it is shown without the unsupported glTF extension " + text::QuoteList(used));
  }
}

Bitmap GltfFile::DecodeImage(int image) {
  const tinygltf::Image& source = json.images[image];
  if (source.bufferView != -1) return DecodeBitmap(ViewBytes(source.bufferView));
  if (source.image.empty()) RefuseGltf("there is no such file beside the model, or it is empty");
  return DecodeBitmap({reinterpret_cast<const char*>(source.image.data()), source.image.size()});
}

void GltfFile::CountMemory(std::size_t count, std::size_t bytesEach) {
  if (count > bytesLeft_ / bytesEach) RefuseGltf("the model is larger than the limit of 1 GB after unpacking");
  bytesLeft_ -= count * bytesEach;
}

void GltfFile::Warn(const std::string& warning) {
  constexpr std::size_t kMaxWarnings = 10;
  const bool isNew = std::find(warnings_.begin(), warnings_.end(), warning) == warnings_.end();
  if (isNew && warnings_.size() < kMaxWarnings) warnings_.push_back(warning);
}

}  // namespace butai::assets
