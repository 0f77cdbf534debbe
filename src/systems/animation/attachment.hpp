#pragma once

#include "butai/draw/asset_name.hpp"
#include "butai/stage/fields.hpp"

namespace butai::detail {

// The component that AttachToJoint adds. It counts only while `parent` is the object's parent.
struct Attachment {
  Handle<> parent;
  AssetName joint;

  void Describe(Fields& fields) const { fields.Add("joint", joint); }
};

}  // namespace butai::detail
