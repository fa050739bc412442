// XML hints can only name a representation, whatever the data. These settings depend on the data.
#include "DefaultDisplays.h"

#include <vtkBoundingBox.h>
#include <vtkCallbackCommand.h>
#include <vtkCamera.h>
#include <vtkDataObject.h>
#include <vtkDataSetAttributes.h>
#include <vtkNew.h>
#include <vtkPVArrayInformation.h>
#include <vtkPVDataInformation.h>
#include <vtkPVDataSetAttributesInformation.h>
#include <vtkSMPVRepresentationProxy.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMProxyManager.h>
#include <vtkSMRenderViewProxy.h>
#include <vtkSMSession.h>
#include <vtkSMSessionProxyManager.h>
#include <vtkSMSourceProxy.h>
#include <vtkSMTransferFunctionManager.h>
#include <vtkSMTransferFunctionProxy.h>
#include <vtkVector.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <string_view>

namespace vtkOctant {
namespace {

using Display = vtkSMPVRepresentationProxy;
using View = vtkSMRenderViewProxy;

constexpr std::array<std::string_view, 14> PointSources{
    "OctantAlign",     "OctantClassifyPoints", "OctantCloudDistance", "OctantClusters",
    "OctantContacts",  "OctantInterpolate",    "OctantNeighbors",     "OctantNormals",
    "OctantOutliers",  "OctantParticleReader", "OctantRayCast",       "OctantSmooth",
    "OctantSubsample", "OctantSurfaceDistance"};

/// In pixels. Flat points are smaller, as only the gaps between them show a shape.
constexpr double PointSize = 5;
constexpr double FlatPointSize = 2;
constexpr double LineWidth = 2;

/// At their full size, spheres would hide the lines between their centres.
constexpr double SphereScaleBesideNetwork = 0.6;

/// In units of the fit's residual: noise stays pale, and what stands out from it is coloured.
constexpr double DeviationRange = 8;

/// The annotation that tells a new display from one that may have the user's settings by now.
constexpr const char* Prepared = "OctantDefaults";

template <class Value>
void Set(vtkSMProxy* proxy, const char* property, Value value) {
  vtkSMPropertyHelper(proxy, property).Set(value);
}

/// Point Gaussian draws in float, which puts small grains at map coordinates all in one place.
double SmallestDrawnRadius(vtkPVDataInformation* data) {
  const auto [least, most] = std::minmax_element(data->GetBounds(), data->GetBounds() + 6);
  return std::max(-*least, *most) * std::numeric_limits<float>::epsilon();
}

/// The name of the array of radii, if the data is loose spheres that fit about where they are. The
/// fourth column of a scan, taken for a radius, would fill the screen a million times over.
const char* FindGrainRadii(vtkPVDataInformation* data) {
  const auto count = data->GetNumberOfPoints();
  const bool isLoose = data->GetNumberOfCells() <= 1 || data->GetNumberOfCells() == count;
  const double room = count > 1
                          ? vtkBoundingBox(data->GetBounds()).GetDiagonalLength() / std::cbrt(count)
                          : VTK_DOUBLE_MAX;
  for (const char* name : {"Radius", "radius"}) {
    vtkPVArrayInformation* radii = data->GetArrayInformation(name, vtkDataObject::POINT);
    if (isLoose && radii != nullptr && radii->GetNumberOfComponents() == 1) {
      const double* range = radii->GetComponentFiniteRange(0);
      return range[0] > SmallestDrawnRadius(data) && range[1] <= room ? name : nullptr;
    }
  }
  return nullptr;
}

void ShowGrains(Display* display, const char* radii, double scale) {
  display->SetRepresentationType("Point Gaussian");
  vtkSMPropertyHelper(display, "SetScaleArray").SetInputArrayToProcess(vtkDataObject::POINT, radii);
  Set(display, "ScaleByArray", 1);
  Set(display, "UseScaleFunction", 0);
  Set(display, "GaussianRadius", scale);
}

void ShowPoints(Display* display, vtkPVDataInformation* data) {
  const bool hasNoCells = data->GetNumberOfCells() == 0 && data->GetNumberOfPoints() > 0;
  Set(display, "PointSize", hasNoCells ? FlatPointSize : PointSize);
  Set(display, "RenderPointsAsSpheres", 1);
  if (hasNoCells) {
    // No other representation draws points that are in no cell.
    display->SetRepresentationType("Point Gaussian");
    Set(display, "GaussianRadius", 0.0);
  }
}

/// The range must be locked, or the next Apply would widen it to the strays. So the display gets a
/// colour map of its own, and other arrays named Distance keep theirs.
void ShowDeviation(Display* display, vtkPVDataInformation* data) {
  vtkPVArrayInformation* residual = data->GetArrayInformation("RMSAfter", vtkDataObject::FIELD);
  vtkPVArrayInformation* distance = data->GetArrayInformation("Distance", vtkDataObject::POINT);
  const double limit = residual != nullptr ? DeviationRange * residual->GetComponentRange(0)[0] : 0;
  if (distance == nullptr || !std::isnormal(limit) || limit > VTK_FLOAT_MAX) {
    return;
  }
  const bool isSigned = distance->GetComponentFiniteRange(0)[0] < 0;
  Set(display, "UseSeparateColorMap", 1);
  display->SetScalarColoring("Distance", vtkDataObject::POINT);
  vtkSMProxy* colors = vtkSMPropertyHelper(display, "LookupTable").GetAsProxy();
  vtkSMTransferFunctionProxy::RescaleTransferFunction(colors, isSigned ? -limit : 0, limit);
  Set(colors, "AutomaticRescaleRangeMode", static_cast<int>(vtkSMTransferFunctionManager::NEVER));
  colors->UpdateVTKObjects();
}

/// Puts 0 in the middle of the colour map, so that the hue tells the side. Unlike Align's, this is
/// the map that all arrays named Distance share, and it only grows.
void CenterOnZero(Display* display, vtkSMSourceProxy* source) {
  vtkSMProxy* colors = vtkSMPropertyHelper(display, "LookupTable").GetAsProxy();
  const char* array = vtkSMPropertyHelper(display, "ColorArrayName").GetInputArrayNameToProcess();
  const std::string_view sign = vtkSMPropertyHelper(source, "Sign").GetAsString();
  std::array<double, 2> range{};
  if (array != nullptr && std::string_view(array) == "Distance" && sign != "None" &&
      vtkSMTransferFunctionProxy::GetRange(colors, range.data()) &&
      vtkSMPropertyHelper(colors, "UseLogScale").GetAsInt() == 0 &&
      vtkSMPropertyHelper(colors, "AutomaticRescaleRangeMode").GetAsInt() !=
          vtkSMTransferFunctionManager::NEVER) {
    const double limit = std::max(-range[0], range[1]);
    vtkSMTransferFunctionProxy::RescaleTransferFunction(colors, -limit, limit);
  }
}

void Prepare(Display* display, vtkSMSourceProxy* source, unsigned port) {
  const std::string_view name = source->GetXMLName();
  vtkPVDataInformation* data = source->GetDataInformation(port);
  const bool isContacts = name == "OctantContacts";
  // Point Gaussian moves data between ranks, in which Debian's ParaView 5.11 loses some.
  const bool isSpread = source->GetSession()->GetNumberOfProcesses(vtkPVSession::DATA_SERVER) > 1;
  if (isContacts && port == 1) {
    Set(display, "LineWidth", LineWidth);
  } else if (const char* radii = isSpread ? nullptr : FindGrainRadii(data)) {
    const bool hasNetwork =
        isContacts && vtkSMPropertyHelper(source, "WriteNetwork").GetAsInt() != 0;
    ShowGrains(display, radii, hasNetwork ? SphereScaleBesideNetwork : 1);
  } else {
    ShowPoints(display, data);
  }
  if (name == "OctantAlign") {
    ShowDeviation(display, data);
  }
}

void ColorByScalars(Display* display, vtkPVDataInformation* data) {
  for (const int attribute : {vtkDataObject::POINT, vtkDataObject::CELL}) {
    if (vtkPVArrayInformation* scalars =
            data->GetAttributeInformation(attribute)->GetAttributeInformation(
                vtkDataSetAttributes::SCALARS)) {
      display->SetScalarColoring(scalars->GetName(), attribute);
      display->RescaleTransferFunctionToDataRange(/*extend=*/true, /*force=*/false);
      return;
    }
  }
}

/// ParaView aims the camera at the first thing in a view. If that drew nothing, the camera is still
/// on the z axis, and looks at the origin.
void AimIdleCamera(View* view, vtkPVDataInformation* data) {
  const vtkVector3d focus(view->GetActiveCamera()->GetFocalPoint());
  const vtkVector3d eye(view->GetActiveCamera()->GetPosition());
  if (data->GetNumberOfPoints() > 0 && focus.Norm() == 0 && eye[0] == 0 && eye[1] == 0) {
    std::array<double, 6> bounds{};
    data->GetBounds(bounds.data());
    view->ResetCamera(bounds.data());
    // Or a script that sets a property to the value that it still shows would be ignored.
    view->SynchronizeCameraProperties();
  }
}

/// A simulation often starts without particles or contacts, which tells nothing about how to show
/// them. The last step then stands in.
void PrepareInView(Display* display, View* view, vtkSMSourceProxy* source, unsigned port) {
  vtkPVDataInformation* data = source->GetDataInformation(port);
  const double now = vtkSMPropertyHelper(view, "ViewTime").GetAsDouble();
  const double end = data->GetTimeRange()[1];
  const bool hasNoCells = data->GetNumberOfCells() == 0;
  const bool isNetwork = port == 1 && std::string_view(source->GetXMLName()) == "OctantContacts" &&
                         vtkSMPropertyHelper(source, "WriteNetwork").GetAsInt() != 0;
  const bool looksAhead = (isNetwork ? hasNoCells : data->GetNumberOfPoints() == 0) && now < end;
  if (looksAhead) {
    source->UpdatePipeline(end);
    data = source->GetDataInformation(port);
    ColorByScalars(display, data);
  }
  Prepare(display, source, port);
  display->UpdateVTKObjects();
  if (hasNoCells) {
    AimIdleCamera(view, data);
  }
  if (looksAhead) {
    source->UpdatePipeline(now);
  }
}

/// ParaView adds a display to its view after giving it its own defaults, and before any script's.
void OnModified(vtkObject* /*manager*/, unsigned long /*event*/, void* /*unused*/, void* what) {
  const auto [proxy, property] =
      *static_cast<vtkSMProxyManager::ModifiedPropertyInformation*>(what);
  View* view =
      std::string_view(property) == "Representations" ? View::SafeDownCast(proxy) : nullptr;
  if (view == nullptr || view->GetSessionProxyManager()->GetInLoadXMLState()) {
    return;
  }
  const vtkSMPropertyHelper displays(view, property);
  const unsigned count = displays.GetNumberOfElements();
  Display* display = count > 0 ? Display::SafeDownCast(displays.GetAsProxy(count - 1)) : nullptr;
  if (display == nullptr || display->HasAnnotation(Prepared)) {
    return;
  }
  const vtkSMPropertyHelper input(display, "Input");
  auto* source = vtkSMSourceProxy::SafeDownCast(input.GetAsProxy());
  const std::string_view name = source != nullptr ? source->GetXMLName() : "";
  if (std::find(PointSources.begin(), PointSources.end(), name) != PointSources.end() &&
      display->GetProperty("GaussianRadius") != nullptr) {
    display->SetAnnotation(Prepared, "1");
    PrepareInView(display, view, source, input.GetOutputPort());
  }
  if (name == "OctantSurfaceDistance" || name == "OctantDistanceField") {
    display->SetAnnotation(Prepared, "1");
    CenterOnZero(display, source);
  }
}

} // namespace

void AddDefaultDisplays() {
  const vtkNew<vtkCallbackCommand> observer;
  observer->SetCallback(OnModified);
  vtkSMProxyManager::GetProxyManager()->AddObserver(vtkCommand::PropertyModifiedEvent, observer);
}

} // namespace vtkOctant
