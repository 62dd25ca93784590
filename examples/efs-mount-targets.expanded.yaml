Description: An EFS file system with a mount target in each subnet

Parameters:
  Subnets:
    Type: List<AWS::EC2::Subnet::Id>
    Default: subnet-0a1b2c3d,subnet-4e5f6a7b
  SecurityGroup:
    Type: AWS::EC2::SecurityGroup::Id
    Default: sg-0a1b2c3d

Conditions:
  ListExtensionsPinNever: !Equals [!Ref AWS::StackName, ""]
  ListExtensionsPinBroken: !Not
    - !Equals [!Join [",", !Ref Subnets], "subnet-0a1b2c3d,subnet-4e5f6a7b"]

Resources:
  FileSystem:
    Type: AWS::EFS::FileSystem
    DeletionPolicy: Retain
    UpdateReplacePolicy: Retain
    Properties:
      Encrypted: true

  MountTargetSubnet0a1b2c3d:
    Type: AWS::EFS::MountTarget
    Properties:
      FileSystemId: !Ref FileSystem
      SubnetId: subnet-0a1b2c3d
      SecurityGroups:
        - !Ref SecurityGroup

  MountTargetSubnet4e5f6a7b:
    Type: AWS::EFS::MountTarget
    Properties:
      FileSystemId: !Ref FileSystem
      SubnetId: subnet-4e5f6a7b
      SecurityGroups:
        - !Ref SecurityGroup

  ListExtensionsPinSubnetsChangedSoExpandTheOriginalTemplateAgain:
    Type: AWS::CloudFormation::WaitConditionHandle
    Condition: ListExtensionsPinNever

  ListExtensionsPin:
    Type: AWS::CloudFormation::WaitCondition
    Condition: ListExtensionsPinBroken
    Metadata:
      cfn-lint:
        config:
          ignore_checks:
            - W1001
    Properties:
      Handle: !Ref ListExtensionsPinSubnetsChangedSoExpandTheOriginalTemplateAgain
      Timeout: "1"

Outputs:
  Subnets:
    Value: !Join [",", !Ref Subnets]
  Addresses:
    Value: !Join
      - ","
      - - !GetAtt MountTargetSubnet0a1b2c3d.IpAddress
        - !GetAtt MountTargetSubnet4e5f6a7b.IpAddress
    Export:
      Name: !Sub ${AWS::StackName}-addresses
