#include "butai/draw/detail/draw_records.hpp"

namespace butai::detail {

DrawRecords::DrawRecords() = default;
DrawRecords::DrawRecords(const DrawRecords& other) = default;
DrawRecords& DrawRecords::operator=(const DrawRecords& other) = default;
DrawRecords::~DrawRecords() = default;

std::span<const DrawRecords::Shape> DrawRecords::Shapes() const { return shapes_; }
std::span<const DrawRecords::Line> DrawRecords::Lines() const { return lines_; }
std::span<const DrawRecords::Triangle> DrawRecords::Triangles() const { return triangles_; }
std::span<const DrawRecords::Panel> DrawRecords::Panels() const { return panels_; }
std::span<const DrawRecords::Glow> DrawRecords::Glows() const { return glows_; }
std::span<const DrawRecords::Light> DrawRecords::Lights() const { return lights_; }
std::span<const DrawRecords::Label> DrawRecords::Labels() const { return labels_; }
std::span<const DrawRecords::Text> DrawRecords::Texts() const { return texts_; }
std::span<const DrawRecords::Rect> DrawRecords::Rects() const { return rects_; }
std::span<const DrawRecords::Image> DrawRecords::Images() const { return images_; }
std::span<const DrawRecords::Fade> DrawRecords::Fades() const { return fades_; }
std::span<const DrawRecords::Billboard> DrawRecords::Billboards() const { return billboards_; }
std::span<const DrawRecords::PlacedModel> DrawRecords::Models() const { return models_; }
std::span<const ClipTime> DrawRecords::PoseOf(const PlacedModel& model) const {
  return std::span(clips_).subspan(model.firstClip, model.clipCount);
}

}  // namespace butai::detail
