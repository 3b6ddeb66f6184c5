import { expect, test } from "vitest";
import { isPublicImage } from "../../../server/src/model/kops/images";
import { open } from "../../support/fixture";
import { instanceGroup } from "../../support/manifests";

const isPublic = (image) => isPublicImage(open(instanceGroup(`image: ${image}`)).file.manifests[0].get("spec.image"));

test.each([
  ["al2023-ami-2023.6.20241121.0-kernel-6.1-x86_64", ["137112412989", "amazon", "amazon.com"]],
  ["debian-12-amd64-20241110-1927", ["136693071363", "debian", "debian11"]],
  ["Flatcar-stable-4081.2.0-hvm", ["075585003325", "flatcar"]],
  ["RHEL-9.5.0_HVM-20241211-x86_64-0-Hourly2-GP3", ["309956199498", "redhat", "redhat.com"]],
  ["Rocky-9-EC2-Base-9.5-20241118.0.x86_64", ["792107900819", "rocky", "rockylinux"]],
  ["ubuntu/images/hvm-ssd-gp3/ubuntu-noble-24.04-amd64-server-20241206", ["099720109477", "ubuntu"]],
])("%s is public under each name that kOps has for its owner", (name, owners) => {
  expect(owners.filter((owner) => isPublic(`${owner}/${name}`))).toEqual(owners);
  expect(isPublic(`123456789012/${name}`)).toBe(false);
});
